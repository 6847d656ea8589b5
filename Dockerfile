# One image for every service; the command picks one. `node deploy/image/rehearse.js` runs these steps without
# Docker, so a RUN names its files by relative paths.

FROM node:24.21.0-bookworm-slim AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.npm npm ci
RUN npm run build
RUN npm exec --no --workspace apps/web -- vite build --logLevel warn
RUN --mount=type=cache,target=/root/.npm npm ci --omit=dev --workspace apps/cli
RUN node deploy/image/collect.js ../out/app && mkdir ../out/empty

FROM node:24.21.0-bookworm-slim
# tini reaps the helpers that a killed git leaves behind.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates git tini && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /out/app/node_modules node_modules
COPY --from=build /out/app/libs libs
COPY --from=build /out/app/apps apps
COPY deploy/image/bin bin
# A new Docker volume takes its owner from these. With /tmp, they are all that is written to.
COPY --from=build --chown=1000:1000 /out/empty /data
COPY --from=build --chown=1000:1000 /out/empty /models
COPY --from=build --chown=1000:1000 /out/empty /backups
ENV PATH=/app/bin:$PATH \
    NODE_ENV=production \
    NODE_USE_ENV_PROXY=1 \
    HOME=/tmp \
    PRECEDENT_HOME=/data/precedent \
    PRECEDENT_MODEL_CACHE=/models \
    PRECEDENT_LISTEN_ADDRESS=0.0.0.0 \
    PORT=8080
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["node", "bin/ready.mjs"]
ENTRYPOINT ["tini", "-s", "--"]
CMD ["precedent", "serve"]
