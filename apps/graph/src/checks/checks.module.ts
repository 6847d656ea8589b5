import { Module } from '@nestjs/common';
import { ChecksController } from './checks.controller.js';
import { CheckTester } from './proving/check-tester.service.js';
import { CheckRunner } from './review/check-runner.service.js';

@Module({ controllers: [ChecksController], providers: [CheckRunner, CheckTester] })
export class ChecksModule {}
