import { z } from 'zod';

// The part of Block Kit that a reviewer needs, with the limits that Slack documents. Unknown fields are refused.

const Id = z.string().min(1).max(255);
const Plain = z.strictObject({
  type: z.literal('plain_text'),
  text: z.string().min(1),
  emoji: z.boolean().optional(),
});
const Mrkdwn = z.strictObject({
  type: z.literal('mrkdwn'),
  text: z.string().min(1),
  verbatim: z.boolean().optional(),
});

const upTo = <T extends { text: string }>(most: number, text: z.ZodType<T>): z.ZodType<T> =>
  text.refine((each) => each.text.length <= most, `must be less than ${most + 1} characters`);
const Text = z.discriminatedUnion('type', [Plain, Mrkdwn]);
const distinct = (ids: readonly (string | undefined)[]): boolean =>
  new Set(ids.filter(Boolean)).size === ids.filter(Boolean).length;

const Button = z.strictObject({
  type: z.literal('button'),
  text: upTo(75, Plain),
  action_id: Id.optional(),
  value: z.string().min(1).max(2000).optional(),
  url: z.url().max(3000).optional(),
  style: z.enum(['primary', 'danger']).optional(),
  accessibility_label: z.string().max(75).optional(),
});
export type Button = z.infer<typeof Button>;

const TextInput = z.strictObject({
  type: z.literal('plain_text_input'),
  action_id: Id.optional(),
  placeholder: upTo(150, Plain).optional(),
  initial_value: z.string().optional(),
  multiline: z.boolean().optional(),
  min_length: z.int().min(0).max(3000).optional(),
  max_length: z.int().min(1).max(3000).optional(),
  focus_on_load: z.boolean().optional(),
});

const Base = z.strictObject({ block_id: Id.optional() });
const Block = z.discriminatedUnion('type', [
  Base.extend({ type: z.literal('divider') }),
  Base.extend({ type: z.literal('header'), text: upTo(150, Plain) }),
  Base.extend({ type: z.literal('markdown'), text: z.string().min(1) }),
  Base.extend({ type: z.literal('context'), elements: z.array(upTo(3000, Text)).min(1).max(10) }),
  Base.extend({
    type: z.literal('section'),
    text: upTo(3000, Text).optional(),
    fields: z.array(upTo(2000, Text)).min(1).max(10).optional(),
    accessory: Button.optional(),
    expand: z.boolean().optional(),
  }).refine(({ text, fields }) => text ?? fields, 'must have text or fields'),
  Base.extend({ type: z.literal('actions'), elements: z.array(Button).min(1).max(25) }).refine(
    ({ elements }) => distinct(elements.map((button) => button.action_id)),
    'action_id already exists',
  ),
  Base.extend({
    type: z.literal('input'),
    label: upTo(2000, Plain),
    element: TextInput,
    hint: upTo(2000, Plain).optional(),
    optional: z.boolean().optional(),
  }),
]);
export type Block = z.infer<typeof Block>;

const blocks = (most: number): z.ZodType<Block[]> =>
  z
    .array(Block)
    .max(most)
    .refine((all) => distinct(all.map((block) => block.block_id)), 'block_id already exists');

export const MessageBlocks = blocks(50);

export const Modal = z
  .strictObject({
    type: z.literal('modal'),
    title: upTo(24, Plain),
    submit: upTo(24, Plain).optional(),
    close: upTo(24, Plain).optional(),
    blocks: blocks(100),
    callback_id: Id.optional(),
    private_metadata: z.string().max(3000).optional(),
    clear_on_close: z.boolean().optional(),
    notify_on_close: z.boolean().optional(),
  })
  .refine(
    (view) => view.submit ?? view.blocks.every(({ type }) => type !== 'input'),
    'an input needs a submit',
  );
export type Modal = z.infer<typeof Modal>;

export function textsIn(block: Block): z.infer<typeof Text>[] {
  switch (block.type) {
    case 'header':
      return [block.text];
    case 'markdown':
      return [{ type: 'mrkdwn', text: block.text }];
    case 'context':
      return block.elements;
    case 'section':
      return [block.text ?? [], block.fields ?? []].flat();
    case 'input':
      return [block.label, block.hint ?? []].flat();
    default:
      return [];
  }
}

export function buttonsIn(block: Block): Button[] {
  if (block.type === 'actions') return block.elements;
  return block.type === 'section' && block.accessory ? [block.accessory] : [];
}
