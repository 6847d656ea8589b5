import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Checkbox, SearchInput, Select, TextInput, Toolbar, useParam } from '../ui/index.js';
import styles from './Reviews.module.css';

const STATUS_OPTIONS = [
  { value: '', label: 'Any status' },
  { value: 'complete', label: 'Complete' },
  { value: 'partial', label: 'Partial' },
  { value: 'failed', label: 'Failed' },
];

export function Filters(): ReactNode {
  const [text, setText] = useParam('q');
  const [status, setStatus] = useParam('status');
  const [findings, setFindings] = useParam('findings');
  const [path, setPath] = useParam('path');
  const [from, setFrom] = useParam('from');
  const [to, setTo] = useParam('to');
  const [wantsMore, setWantsMore] = useState(Boolean(path || from || to));
  return (
    <Toolbar>
      <SearchInput label="Search reviews" className={styles.search} value={text} onChange={setText} />
      <Select aria-label="Status" value={status} options={STATUS_OPTIONS} onChange={setStatus} />
      <Checkbox
        label="With findings"
        checked={findings !== ''}
        onChange={(on) => setFindings(on ? '1' : '')}
      />
      {wantsMore ? (
        <>
          <label className={styles.filter}>
            Touching
            <TextInput
              autoFocus={!path && !from && !to}
              placeholder="A file or folder"
              value={path}
              onChange={({ target }) => setPath(target.value)}
            />
          </label>
          <label className={styles.filter}>
            From
            <TextInput type="date" value={from} onChange={({ target }) => setFrom(target.value)} />
          </label>
          <label className={styles.filter}>
            To
            <TextInput type="date" value={to} onChange={({ target }) => setTo(target.value)} />
          </label>
        </>
      ) : (
        <Button variant="ghost" icon={ListFilter} onClick={() => setWantsMore(true)}>
          Path and dates
        </Button>
      )}
    </Toolbar>
  );
}
