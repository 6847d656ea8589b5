import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { z } from 'zod';

type Environment = Readonly<Record<string, string | undefined>>;

const Names = z.array(z.string());
const Given = z.object({ settings: Names, secrets: Names, stores: Names.default([]) });
const SettingsFile = z.object({ everyService: Given, services: z.record(z.string(), Given) });

const STORE_SETTINGS: Readonly<Record<string, readonly string[]>> = {
  redis: ['REDIS_URL'],
  qdrant: ['QDRANT_URL', 'QDRANT_API_KEY'],
};

export function chartFile(name: string): string {
  return fileURLToPath(new URL(`../../../../deploy/helm/precedent/files/${name}`, import.meta.url));
}

const { everyService, services } = SettingsFile.parse(
  parse(readFileSync(chartFile('settings.yaml'), 'utf8')),
);

export const SERVICE_NAMES: readonly string[] = Object.keys(services);

/** The part of an installation's settings that the chart gives to one service. */
export function envOf(service: string, all: Environment): Record<string, string> {
  const own = services[service];
  if (!own) throw new Error(`The chart has no service named ${service}.`);
  const names = [everyService, own].flatMap(({ settings, secrets, stores }) => [
    ...settings,
    ...secrets,
    ...stores.flatMap((store) => STORE_SETTINGS[store] ?? []),
  ]);
  return Object.fromEntries(names.flatMap((name) => (all[name] === undefined ? [] : [[name, all[name]]])));
}
