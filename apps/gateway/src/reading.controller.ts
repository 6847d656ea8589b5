import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  BlameFile,
  DescribeChange,
  ListTree,
  ReadBlobs,
  ReadChangeConfig,
  ReadChangedFiles,
  ReadFile,
  SearchCode,
  type ChangeOutline,
  type InputOf,
  type OutputOf,
  type RepoConfig,
} from '@precedent/contracts';
import { fitReply } from './change/change-reader.js';
import { headPath } from './change/head-path.js';
import { searchQuery, type SearchResult } from './change/search.js';
import { Changes } from './changes.service.js';

/** What a review asks of an open change. */
@Controller()
export class ReadingController {
  constructor(private readonly changes: Changes) {}

  @MessagePattern(DescribeChange.name)
  async describe(@Payload() { change }: InputOf<typeof DescribeChange>): Promise<ChangeOutline> {
    return this.changes.read(change, (reader) => reader.describe());
  }

  @MessagePattern(ReadChangeConfig.name)
  async config(@Payload() { change }: InputOf<typeof ReadChangeConfig>): Promise<RepoConfig> {
    return this.changes.read(change, (reader) => reader.config());
  }

  @MessagePattern(ReadChangedFiles.name)
  async changedFiles(
    @Payload() { change, paths, blame }: InputOf<typeof ReadChangedFiles>,
  ): Promise<OutputOf<typeof ReadChangedFiles>> {
    return {
      files: fitReply(await this.changes.read(change, (reader) => reader.changedFiles(paths, blame))),
    };
  }

  @MessagePattern(ListTree.name)
  async tree(
    @Payload() { change, at, changedOnly }: InputOf<typeof ListTree>,
  ): Promise<OutputOf<typeof ListTree>> {
    return { files: (await this.changes.read(change, (reader) => reader.tree?.(at, changedOnly))) ?? [] };
  }

  @MessagePattern(ReadBlobs.name)
  async blobs(@Payload() { change, blobs }: InputOf<typeof ReadBlobs>): Promise<OutputOf<typeof ReadBlobs>> {
    const texts = await this.changes.read(change, (reader) => reader.blobs?.(blobs));
    return { blobs: texts ?? blobs.map((blob) => ({ blob })) };
  }

  @MessagePattern(ReadFile.name)
  async file(@Payload() { change, path }: InputOf<typeof ReadFile>): Promise<OutputOf<typeof ReadFile>> {
    return { lines: await this.changes.read(change, (reader) => reader.file(headPath(path))) };
  }

  @MessagePattern(BlameFile.name)
  async blame(
    @Payload() { change, path, ...range }: InputOf<typeof BlameFile>,
  ): Promise<OutputOf<typeof BlameFile>> {
    return { blame: await this.changes.read(change, (reader) => reader.blame(headPath(path), range)) };
  }

  @MessagePattern(SearchCode.name)
  async search(@Payload() { change, ...query }: InputOf<typeof SearchCode>): Promise<SearchResult> {
    return this.changes.read(change, (reader) => reader.search(searchQuery(query)));
  }
}
