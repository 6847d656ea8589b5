import {
  AddMemory,
  ApproveLesson,
  DismissLesson,
  EditMemory,
  ExportMemories,
  FindLeftMemory,
  ForgetMemory,
  GetMemory,
  ImportMemories,
  ListMemories,
  MoveMemory,
  Recall,
  ReindexMemories,
  RestoreMemory,
  RetireMemory,
  SearchMemories,
  ShareMemory,
} from '@precedent/contracts';
import { z } from 'zod';
import { forward, route } from '../route.js';

const { scope, queries, limit, mode } = Recall.input.shape;

export const MEMORY_ROUTES = {
  'GET /memories': forward(ListMemories, { role: 'viewer', summary: 'List memories, newest first' }),
  'POST /memories': forward(AddMemory, { role: 'reviewer', summary: 'Add a lesson' }),
  'GET /memories/{id}': forward(GetMemory, {
    role: 'viewer',
    summary: 'A memory with its evidence, history and check',
  }),
  'PATCH /memories/{id}': forward(EditMemory, { role: 'reviewer', summary: 'Reword a lesson' }),
  'DELETE /memories/{id}': forward(ForgetMemory, {
    role: 'operator',
    summary: 'Erase a memory, and its words wherever they were repeated',
  }),
  'POST /memories/{id}/retire': forward(RetireMemory, {
    role: 'reviewer',
    summary: 'Stop using a memory. Retiring a rejection undoes what it withholds, and accepts nothing',
  }),
  'POST /memories/{id}/restore': forward(RestoreMemory, { role: 'reviewer', summary: 'Use a memory again' }),
  'POST /memories/{id}/approve': forward(ApproveLesson, {
    role: 'reviewer',
    summary: 'Put a proposed lesson in force',
  }),
  'POST /memories/{id}/dismiss': forward(DismissLesson, {
    role: 'reviewer',
    summary: 'Turn a proposed lesson down',
  }),
  'POST /memories/{id}/share': forward(ShareMemory, {
    role: 'operator',
    summary: 'Share a memory with its organisation, or stop that',
  }),
  'GET /memory/search': forward(SearchMemories, { role: 'viewer', summary: 'Search by words and meaning' }),
  // With `author` it would tell of that person's patterns.
  'POST /memory/recall': route({
    role: 'viewer',
    summary: 'The recall that reviews use',
    subject: Recall,
    input: z.object({ scope, queries, limit, mode }),
    output: Recall.output,
  }),
  'POST /memory/import': forward(ImportMemories, {
    role: 'operator',
    summary: 'Store a batch of threads and rules',
    isSlow: true,
  }),
  'GET /memory/export': forward(ExportMemories, {
    role: 'operator',
    summary: 'A page of rows to import elsewhere',
  }),
  'POST /memory/left-behind': forward(FindLeftMemory, {
    role: 'viewer',
    summary: "Note a checkout's scope, and list its earlier scopes that still hold memory",
  }),
  'POST /memory/move': forward(MoveMemory, {
    role: 'operator',
    summary: "Move another scope's memory into this one, as an operator of both",
    isSlow: true,
  }),
  'POST /memory/reindex': forward(ReindexMemories, {
    role: 'operator',
    summary: 'One step of building the index again',
    isSlow: true,
  }),
};
