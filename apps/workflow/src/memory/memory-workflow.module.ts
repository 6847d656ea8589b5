import { Module } from '@nestjs/common';
import { CheckCompiler } from './check-compiler.service.js';
import { ChecksController } from './checks.controller.js';
import { DistillationController } from './distillation.controller.js';
import { Distillation } from './distillation.service.js';
import { ForgettingController } from './forgetting.controller.js';
import { ImportController } from './import.controller.js';
import { LessonDistiller } from './lesson-distiller.service.js';
import { MoveController } from './move.controller.js';
import { OutdatedLessonsController } from './outdated-lessons.controller.js';
import { OutdatedLessons } from './outdated-lessons.service.js';
import { PlaybookController } from './playbook.controller.js';
import { VerdictsController } from './verdicts.controller.js';

/** Whatever is done with the team's memory that takes more services than memory, which asks none. */
@Module({
  controllers: [
    ChecksController,
    DistillationController,
    ForgettingController,
    ImportController,
    MoveController,
    OutdatedLessonsController,
    PlaybookController,
    VerdictsController,
  ],
  providers: [CheckCompiler, Distillation, LessonDistiller, OutdatedLessons],
  exports: [Distillation, OutdatedLessons],
})
export class MemoryWorkflowModule {}
