import { Module } from '@nestjs/common';
import { ChecksController } from './checks.controller.js';
import { Enforcer } from './review/enforcer.service.js';
import { Trials } from './trial/trials.service.js';

@Module({ controllers: [ChecksController], providers: [Enforcer, Trials] })
export class ChecksModule {}
