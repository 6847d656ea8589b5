import type { Language } from '../../language.js';
import type { Grammar } from '../grammar.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript, typescript } from './javascript.js';
import { kotlin } from './kotlin.js';
import { php } from './php.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';

export const GRAMMARS: Record<Language, Grammar> = {
  typescript,
  tsx: typescript,
  javascript,
  python,
  go,
  java,
  ruby,
  rust,
  csharp,
  php,
  kotlin,
};
