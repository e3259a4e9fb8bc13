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
  xml: ['text', 'model'],
  sql: ['text', 'model'],
  scripts: ['text', 'model'],
  model: ['text'],
  secrets: ['text', 'model'],
  analysis: ['text', 'model'],
  formats: ['text', 'model', 'secrets', 'xml', 'sql', 'scripts', 'analysis'],
  workspace: ['text', 'model', 'secrets', 'xml', 'sql', 'analysis', 'formats'],
  rules: ['text', 'model', 'secrets', 'xml', 'sql', 'scripts', 'analysis', 'formats', 'workspace'],
  protocol: ['text', 'model', 'secrets'],
  features: [
    'text',
    'model',
    'secrets',
    'xml',
    'sql',
    'analysis',
    'formats',
    'workspace',
    'rules',
    'protocol',
  ],
};

function layerRules([layer, allowed]) {
  const barred = [...Object.keys(LAYERS), 'lsp', 'cli', 'mcp', 'node', 'library'].filter(
    (other) => other !== layer && !allowed.includes(other),
  );
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `${layer}/ must not know this layer.`,
    },
    { regex: '/formats/(kettle|talend)', message: 'Only formats/ knows a format.' },
    {
      group: [...MACHINE, ...(layer === 'xml' ? [] : XML_LIBRARIES)],
      allowTypeImports: layer === 'protocol',
    },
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
  {
    files: ['{server,site}/src/**'],
    ignores: ['server/src/{secrets/gate,cli/output,node/write}.ts'],
    rules: {
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'TSAsExpression TSTypeReference[typeName.name="Shown"]',
          message: 'Only a Redactor makes what may be shown.',
        },
        {
          selector: 'MemberExpression[object.object.name="process"][property.name="write"]',
          message: 'Print through cli/output.ts.',
        },
        {
          selector: 'ImportSpecifier[imported.name=/^(writeFile|createWriteStream|writeSync)/]',
          message: 'Write through node/write.ts.',
        },
      ],
    },
  },
  Object.entries(LAYERS).map(layerRules),
  {
    files: ['{client,webview,site}/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '/server/src/(?!protocol/|text/|analysis/(graph|paths)$|node/(write|home)$)',
              message: 'What crosses to the client, the webview or the site belongs in protocol/.',
            },
          ],
        },
      ],
    },
  },
);
