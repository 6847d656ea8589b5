import { Check, CircleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { explain } from '../api/api-error.js';
import styles from './Toast.module.css';

interface Message {
  text: string;
  failed: boolean;
}

const SHOWN_MS = { done: 4000, failed: 9000 };
let show: ((message: Message) => void) | undefined;

export function toast(text: string): void {
  show?.({ text, failed: false });
}

export function toastError(error: unknown): void {
  show?.({ text: explain(error), failed: true });
}

export function Toaster(): ReactNode {
  const [message, setMessage] = useState<Message>();
  const popover = useRef<HTMLDivElement>(null);
  useEffect(() => {
    show = setMessage;
  }, []);
  useEffect(() => {
    if (!message) return undefined;
    // Only a popover can stand above an open dialog.
    popover.current?.showPopover();
    const timer = setTimeout(() => setMessage(undefined), SHOWN_MS[message.failed ? 'failed' : 'done']);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div aria-live="polite">
      {message && (
        <div ref={popover} popover="manual" className={styles.toast} data-failed={message.failed}>
          {message.failed ? <CircleAlert aria-hidden /> : <Check aria-hidden />}
          {message.text}
        </div>
      )}
    </div>
  );
}
