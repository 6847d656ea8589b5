import { SLACK_REJECT_DIALOG, SlackFindingRef } from '@precedent/contracts';
import type { ModalView, PlainTextElement } from '@slack/web-api';

const plain = (text: string): PlainTextElement => ({ type: 'plain_text', text });

export function rejectDialog(finding: SlackFindingRef): ModalView {
  const { callbackId, blockId, actionId } = SLACK_REJECT_DIALOG;
  return {
    type: 'modal',
    callback_id: callbackId,
    private_metadata: JSON.stringify(SlackFindingRef.parse(finding)),
    title: plain('Reject this finding'),
    submit: plain('Reject'),
    close: plain('Cancel'),
    blocks: [
      {
        type: 'input',
        block_id: blockId,
        label: plain('Why, in one line?'),
        hint: plain('Later reviews withhold the finding, and give this reason.'),
        element: { type: 'plain_text_input', action_id: actionId, max_length: 500 },
      },
    ],
  };
}
