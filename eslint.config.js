import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const tests = ['**/*.spec.ts', '**/test/**/*.ts'];

/**
 * Services share libraries and never each other. Only the command line may import a service.
 * The rule reads the project graph that the last `nx` command saved, so `npm run lint` runs one first.
 */
const boundaries = (alsoAllowed) => [
  'error',
  {
    // That part of the rule is for bundles. The command line loads a library late in one command and not another.
    checkDynamicDependenciesExceptions: ['@precedent/.*'],
    depConstraints: [
      { sourceTag: 'type:lib', onlyDependOnLibsWithTags: ['type:lib', ...alsoAllowed] },
      { sourceTag: 'type:service', onlyDependOnLibsWithTags: ['type:lib', ...alsoAllowed] },
      { sourceTag: 'type:web', onlyDependOnLibsWithTags: ['type:lib', ...alsoAllowed] },
      { sourceTag: 'type:cli', onlyDependOnLibsWithTags: ['type:lib', 'type:service', ...alsoAllowed] },
      { sourceTag: 'type:testing', onlyDependOnLibsWithTags: [] },
    ],
  },
];

const logCall = 'CallExpression[callee.object.name="log"]';

/** A log keeps only our own words of an error (libs/telemetry/src/errors.ts), so nothing may go around that. */
const nothingQuotedInLogs = [
  {
    selector: `${logCall} > :matches(TemplateLiteral, BinaryExpression, ObjectExpression:last-child)`,
    message: 'End a log call with fixed text. Ids and counts go in its fields.',
  },
  {
    selector: `${logCall} :matches(CallExpression[callee.name=/^(messageOf|String)$/], MemberExpression[property.name=/^(message|stack|stdout|stderr)$/])`,
    message: "An error's text may quote a change. Log the error itself, as `err`.",
  },
  {
    selector: `${logCall} Property[value.name=/^(error|thrown|cause)$/][key.name!=/^(err|error|setupErr)$/]`,
    message: 'Under another name, an error is logged whole. Log it as `err`.',
  },
];

export default defineConfig(
  { ignores: ['**/dist', '**/coverage', '.nx', '.deploy-tools'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { '@nx': nx },
    rules: { '@nx/enforce-module-boundaries': boundaries([]), eqeqeq: 'error' },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tsconfig.lint.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      'no-restricted-syntax': ['error', ...nothingQuotedInLogs],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['apps/web/src/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [reactHooks.configs.flat.recommended],
    // The pages are compiled for a browser, with settings of their own.
    languageOptions: { parserOptions: { project: false, projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-restricted-imports': [
        'error',
        ...['@precedent/contracts', '@precedent/api'].map((name) => ({
          name,
          allowTypeImports: true,
          message: 'Its values need Node. Use @precedent/api/browser.',
        })),
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(JSXIdentifier, Identifier)[name=/^(dangerouslySetInner|inner|outer|insertAdjacent)HTML$/]',
          message: 'Code, paths and model text stay text in the page.',
        },
      ],
    },
  },
  {
    files: tests,
    extends: [typescript.configs.recommended],
    rules: { '@nx/enforce-module-boundaries': boundaries(['type:testing']) },
  },
);
