import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  CloseChange,
  DiagnoseGateway,
  LocateRepository,
  OpenGitChange,
  OpenPatchChange,
  PinRepository,
  ReadIgnoreList,
  StorePatchPart,
  type ChangeRef,
  type Diagnosis,
  type InputOf,
  type OutputOf,
  type Repository,
} from '@precedent/contracts';
import { Changes } from './changes.service.js';
import { diagnoseGit } from './git/version.js';
import { Tips } from './history/tips.service.js';
import { LocalChanges } from './local/local-changes.service.js';
import { PatchConfigs } from './patch/patch-configs.service.js';
import { Patches } from './patch/patches.service.js';

/** What an entry point asks, before and after a review. */
@Controller()
export class OpeningController {
  constructor(
    private readonly local: LocalChanges,
    private readonly patches: Patches,
    private readonly changes: Changes,
    private readonly tips: Tips,
    private readonly configs: PatchConfigs,
  ) {}

  @MessagePattern(LocateRepository.name)
  locate(@Payload() { dir }: InputOf<typeof LocateRepository>): Promise<Repository> {
    return this.local.locate(dir);
  }

  @MessagePattern(ReadIgnoreList.name)
  async ignoreList(
    @Payload() request: InputOf<typeof ReadIgnoreList>,
  ): Promise<OutputOf<typeof ReadIgnoreList>> {
    return { ignore: await this.configs.ignoreList(request) };
  }

  @MessagePattern(OpenGitChange.name)
  openGit(@Payload() { dir, ...refs }: InputOf<typeof OpenGitChange>): Promise<ChangeRef> {
    return this.local.open(dir, refs);
  }

  @MessagePattern(PinRepository.name)
  pin(@Payload() { from }: InputOf<typeof PinRepository>): Promise<ChangeRef> {
    return this.tips.pin(from);
  }

  @MessagePattern(StorePatchPart.name)
  async storePatchPart(
    @Payload() { patchId, index, text }: InputOf<typeof StorePatchPart>,
  ): Promise<OutputOf<typeof StorePatchPart>> {
    await this.patches.store(patchId, index, text);
    return {};
  }

  @MessagePattern(OpenPatchChange.name)
  openPatch(@Payload() input: InputOf<typeof OpenPatchChange>): Promise<ChangeRef> {
    return this.patches.open(input);
  }

  @MessagePattern(CloseChange.name)
  async close(@Payload() { change }: InputOf<typeof CloseChange>): Promise<OutputOf<typeof CloseChange>> {
    await this.changes.close(change);
    return {};
  }

  @MessagePattern(DiagnoseGateway.name)
  async diagnose(): Promise<Diagnosis[]> {
    return [await diagnoseGit()];
  }
}
