apiVersion: 1
providers:
  - { name: Precedent, folder: Precedent, type: file, options: { path: /etc/precedent/dashboards } }
