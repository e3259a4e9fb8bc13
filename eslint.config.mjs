import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const MACHINE = [
  'node:fs',
  'node:fs/*',
  'node:os',
  'vscode',
  'vscode-languageserver',
  'vscode-languageserver/*',
];
const XML_LIBRARIES = ['fast-xml-*'];

/** What each layer of docs/architecture.md may import from the others. */
const LAYERS = {
  text: [],
  xml: ['text'],
  sql: ['text'],
  model: ['text'],
  analysis: ['text', 'model'],
  formats: ['text', 'model', 'xml', 'sql', 'analysis'],
  workspace: ['text', 'model', 'xml', 'analysis', 'formats'],
  rules: ['text', 'model', 'xml', 'analysis', 'formats', 'workspace'],
  features: ['text', 'model', 'xml', 'analysis', 'formats', 'workspace', 'rules'],
};

function layerRules([layer, allowed]) {
  const barred = [...Object.keys(LAYERS), 'lsp', 'cli', 'node', 'library'].filter(
    (other) => other !== layer && !allowed.includes(other),
  );
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `${layer}/ must not know this layer.`,
    },
    { regex: '/formats/(kettle|talend)', message: 'Only formats/ knows a format.' },
    { group: [...MACHINE, ...(layer === 'xml' ? [] : XML_LIBRARIES)] },
  ];
  return {
    files: [`server/src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'report', '**/etl-report', '.cache', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{client,server,webview,site,scripts,syntaxes}/**/*.{ts,tsx}'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      eqeqeq: 'error',
    },
  },
  Object.entries(LAYERS).map(layerRules),
);
