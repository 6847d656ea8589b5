import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  BuildOverlay,
  FindHostedCommit,
  ReadOverlay,
  TraceAncestry,
  type Ancestry,
  type InputOf,
  type OutputOf,
  type Overlay,
} from '@precedent/contracts';
import { Hosts } from '../../hosts/hosts.service.js';
import { Mirrors } from '../../mirrors/mirrors.service.js';
import { Patches } from '../patches.service.js';
import { OverlayBuilder } from './overlay-builder.service.js';

/** Both ends of a review through a server: the machine that has the change, and the one that has the mirror. */
@Controller()
export class OverlayController {
  constructor(
    private readonly builder: OverlayBuilder,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
    private readonly patches: Patches,
  ) {}

  @MessagePattern(TraceAncestry.name)
  ancestry(@Payload() { change }: InputOf<typeof TraceAncestry>): Promise<Ancestry> {
    return this.builder.ancestry(change);
  }

  @MessagePattern(FindHostedCommit.name)
  async find(
    @Payload() { repository, commits, pushed }: InputOf<typeof FindHostedCommit>,
  ): Promise<OutputOf<typeof FindHostedCommit>> {
    return {
      commit: await this.mirrors.firstHeld(await this.hosts.of(repository), repository, commits, pushed),
    };
  }

  @MessagePattern(BuildOverlay.name)
  build(@Payload() input: InputOf<typeof BuildOverlay>): Promise<Overlay> {
    return this.builder.build(input);
  }

  @MessagePattern(ReadOverlay.name)
  async read(@Payload() { patchId }: InputOf<typeof ReadOverlay>): Promise<OutputOf<typeof ReadOverlay>> {
    return { overlay: await this.patches.overlay(patchId) };
  }
}
