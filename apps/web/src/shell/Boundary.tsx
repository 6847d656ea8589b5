import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button, Empty } from '../ui/index.js';

interface Props {
  resetOn: string;
  children: ReactNode;
}

interface State {
  resetOn: string;
  failed: boolean;
}

/** Keeps one broken view from blanking the console. After an upgrade, the old page's scripts are gone. */
export class Boundary extends Component<Props, State> {
  override state: State = { resetOn: this.props.resetOn, failed: false };

  static getDerivedStateFromError(): Partial<State> {
    return { failed: true };
  }

  static getDerivedStateFromProps({ resetOn }: Props, state: State): State {
    return resetOn === state.resetOn ? state : { resetOn, failed: false };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <div role="alert">
        <Empty
          icon={CircleAlert}
          title="This view could not be shown"
          action={<Button onClick={() => location.reload()}>Reload</Button>}
        >
          The server may have stopped, or been upgraded since this page was opened.
        </Empty>
      </div>
    );
  }
}
