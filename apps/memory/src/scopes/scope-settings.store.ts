import { Injectable } from '@nestjs/common';
import { isOrganisationScope, ScopeSettings, type ConfigureScope, type InputOf } from '@precedent/contracts';
import { Records, type Collection } from '@precedent/records';
import type { z } from 'zod';
import { isSamePerson } from '../store/person-names.js';
import { DEFAULT_MISSION } from './default-mission.js';

/** Holds only what was said, so that a better default reaches the teams that kept to it. */
const Said = ScopeSettings.partial();
type Said = z.infer<typeof Said>;

@Injectable()
export class ScopeSettingsStore {
  private readonly said: Collection<Said>;

  constructor(records: Records) {
    this.said = records.collection({ name: 'scope-settings', schema: Said });
  }

  async get(scope: string): Promise<ScopeSettings> {
    const {
      // An organisation's lessons are written for all its repositories, the public ones too.
      visibility = isOrganisationScope(scope) ? 'public' : 'unknown',
      mission = DEFAULT_MISSION,
      optedIn = [],
    } = (await this.said.get([scope])) ?? {};
    return { visibility, mission, optedIn };
  }

  async configure({ scope, ...given }: InputOf<typeof ConfigureScope>): Promise<ScopeSettings> {
    const { visibility, mission, optIn, optOut } = given;
    if ((visibility ?? mission ?? optIn ?? optOut) !== undefined) {
      await this.said.update([scope], (said = {}) => ({
        visibility: visibility ?? said.visibility,
        mission: mission === undefined ? said.mission : mission.trim() || undefined,
        optedIn: [
          ...(said.optedIn ?? []).filter((name) => !isSamePerson(name, optIn) && !isSamePerson(name, optOut)),
          ...(optIn === undefined ? [] : [optIn.trim()]),
        ],
      }));
    }
    return this.get(scope);
  }

  async optOutEverywhere(person: string): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.said.list())) {
      const [scope] = key;
      if (scope && value.optedIn?.some((name) => isSamePerson(name, person)))
        await this.configure({ scope, optOut: person });
    }
  }
}
