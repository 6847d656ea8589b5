import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  GetCheckTask,
  GetLessonPairs,
  GetUnreadMaterial,
  ListBacklog,
  StoreCheckTrial,
  StoreLessons,
  StoreRelations,
  StoreWrittenCheck,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { BacklogService } from './backlog.service.js';
import { CheckTasksService } from './check-tasks.service.js';
import { forModel } from './for-model.js';
import { MaterialService } from './material.service.js';
import { RelationsService } from './relations.service.js';

/** Memory's side of each step of a distillation, which workflow runs. */
@Controller()
export class DistilController {
  constructor(
    private readonly backlog: BacklogService,
    private readonly material: MaterialService,
    private readonly relations: RelationsService,
    private readonly checkTasks: CheckTasksService,
  ) {}

  @MessagePattern(ListBacklog.name)
  listBacklog(@Payload() input: InputOf<typeof ListBacklog>): Promise<OutputOf<typeof ListBacklog>> {
    return this.backlog.list(input);
  }

  @MessagePattern(GetUnreadMaterial.name)
  unreadMaterial(
    @Payload() input: InputOf<typeof GetUnreadMaterial>,
  ): Promise<OutputOf<typeof GetUnreadMaterial>> {
    return this.material.unread(input);
  }

  @MessagePattern(StoreLessons.name)
  storeLessons(@Payload() input: InputOf<typeof StoreLessons>): Promise<OutputOf<typeof StoreLessons>> {
    return this.material.storeLessons(input);
  }

  @MessagePattern(GetLessonPairs.name)
  lessonPairs(@Payload() input: InputOf<typeof GetLessonPairs>): Promise<OutputOf<typeof GetLessonPairs>> {
    return this.relations.pairs(input);
  }

  @MessagePattern(StoreRelations.name)
  storeRelations(@Payload() input: InputOf<typeof StoreRelations>): Promise<OutputOf<typeof StoreRelations>> {
    return this.relations.storeRelations(input);
  }

  @MessagePattern(GetCheckTask.name)
  async checkTask(
    @Payload() { scope, id, ignore }: InputOf<typeof GetCheckTask>,
  ): Promise<OutputOf<typeof GetCheckTask>> {
    const task = await this.checkTasks.next(scope, id, new IgnoredFiles(ignore));
    return { task: task && { ...task, lesson: { ...forModel(task.lesson), code: undefined } } };
  }

  @MessagePattern(StoreWrittenCheck.name)
  async storeWrittenCheck(
    @Payload() input: InputOf<typeof StoreWrittenCheck>,
  ): Promise<OutputOf<typeof StoreWrittenCheck>> {
    const check = await redactFields(StoreWrittenCheck.input.shape.check, input.check);
    await this.checkTasks.storeWritten({ ...input, check });
    return {};
  }

  @MessagePattern(StoreCheckTrial.name)
  async storeCheckTrial(
    @Payload() input: InputOf<typeof StoreCheckTrial>,
  ): Promise<OutputOf<typeof StoreCheckTrial>> {
    await this.checkTasks.storeTrial(input);
    return {};
  }
}
