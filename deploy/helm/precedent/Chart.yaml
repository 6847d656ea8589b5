apiVersion: v2
name: precedent
description: A self-hosted code reviewer with a memory
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
