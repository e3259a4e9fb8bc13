import { expect, it } from 'vitest';
import { rowsOf } from '../../server/src/workspace/queries/rows';
import { open } from '../support/core';
import { hop, step, transformation } from '../support/kettle';

const typed = (types) => ({
  fields: { field: Object.entries(types).map(([name, type]) => ({ name, type })) },
});
const listing = (...names) => ({ fields: { field: names.map((name) => ({ name })) } });

const IN = 'id:Integer text:String';
const FOLDER =
  'folderName:String short_folderName:String path:String ishidden:Boolean isreadable:Boolean iswriteable:Boolean lastmodifiedtime:Date uri:String rooturi:String childrens:Integer';
const FUZZY = {
  from: 'other',
  lookupfield: 'label',
  mainstreamfield: 'text',
  outputmatchfield: 'match',
  outputvaluefield: 'score',
  lookup: { value: { name: 'since', rename: 'day' } },
};

// Each case has a type, its settings and its output, which ends in "…" if the row is open. The step
// gets rows from "in", or from the steps in the fourth place. "«gone»" marks a field that it must
// miss, and a plain "gone" one that it must not.
// prettier-ignore
const CASES = [
  ['AddXML', { valueName: 'xml', ...listing('id', '«gone»') }, `${IN} xml:String`],
  ['CheckSum', { checksumtype: 'CRC32', resultType: 'binary', resultfieldName: 'sum' }, `${IN} sum:Integer`],
  ['CheckSum', { checksumtype: 'MD5', resultType: 'binary', resultfieldName: 'sum' }, `${IN} sum:Binary`],
  ['CheckSum', { checksumtype: 'MD5', resultfieldName: 'id', ...listing('«gone»') }, `${IN} id_1:String`],
  ['CloneRow', { nrclonefield: 'gone', cloneflagfield: 'copy', addclonenum: 'Y', clonenumfield: 'n' }, `${IN} n:Integer`],
  ['CloneRow', { nrcloneinfield: 'Y', nrclonefield: '«gone»', addcloneflag: 'Y', cloneflagfield: 'copy' }, `${IN} copy:Boolean`],
  ['ColumnExists', { tablenamefield: 'gone', columnnamefield: '«gone»', resultfieldname: 'found' }, `${IN} found:Boolean`],
  ['CombinationLookup', { replace: 'Y', fields: { key: { name: 'text', lookup: 'c' }, return: { name: 'key' } } }, 'id:Integer key:Integer'],
  ['Delay', {}, IN],
  ['DetectEmptyStream', {}, IN],
  ['DetectLastRow', { resultfieldname: 'last' }, `${IN} last:Boolean`],
  ['ExcelOutput', listing('id', '«gone»'), IN],
  ['ExecProcess', { processfield: 'text', argumentFields: { argumentField: { argumentFieldName: 'gone' } }, resultfieldname: 'out', errorfieldname: 'err', exitvaluefieldname: 'code' }, `${IN} out:String err:String code:Integer`],
  ['ExecSQLRow', { sql_field: '«gone»', insert_field: 'added', update_field: 'changed' }, `${IN} changed:Integer added:Integer`],
  ['FileExists', { filenamefield: '«gone»', resultfieldname: 'found', filetypefieldname: 'kind' }, `${IN} found:Boolean`],
  ['FileExists', { resultfieldname: 'found', includefiletype: 'Y', filetypefieldname: 'kind' }, `${IN} found:Boolean kind:String`],
  ['FilesFromResult', {}, 'type:String filename:String path:String parentorigin:String origin:String comment:String timestamp:Date'],
  ['FilesToResult', { filename_field: '«gone»' }, IN],
  ['FixedInput', typed({ price: 'Number' }), 'price:Number'],
  ['Flattener', { field_name: 'id', ...listing('a', 'b') }, 'text:String a:Integer b:Integer'],
  ['FuzzyMatch', { ...FUZZY, algorithm: 'jaro', closervalue: 'Y' }, `${IN} match:String score:Number day:Date`, ['other', 'in']],
  ['FuzzyMatch', { ...FUZZY, algorithm: 'levenshtein', closervalue: 'Y' }, `${IN} match:String score:Integer day:Date`, ['in', 'other']],
  ['FuzzyMatch', { ...FUZZY, algorithm: 'levenshtein', lookupfield: '«text»' }, `${IN} match:String`, ['in', 'other']],
  ['FuzzyMatch', { ...FUZZY, algorithm: 'doublemataphone' }, `${IN} match:String day:Date`, ['in', 'other']],
  ['GetFilesRowsCount', { filename_Field: 'gone', rows_count_fieldname: 'n', files_count: 'Y', files_count_fieldname: 'files' }, 'n:Integer files:Integer'],
  ['GetSubFolders', { foldername_field: 'gone' }, FOLDER],
  ['GetSubFolders', { foldername_dynamic: 'Y', foldername_field: 'text', rownum: 'Y', rownum_field: 'n' }, `${IN} ${FOLDER} n:Integer`],
  ['HTTPPOST', { urlField: 'gone', requestEntity: '«lost»', lookup: { query: { name: '«gone»' } }, result: { name: 'body', code: 'status' } }, `${IN} body:String status:Integer`],
  ['Injector', typed({ a: 'Date' }), 'a:Date …', []],
  ['Injector', typed({ a: 'Date' }), IN],
  ['LoadFileInput', { DynamicFilenameField: 'gone', ...typed({ content: 'Binary' }) }, 'content:Binary'],
  ['LoadFileInput', { IsInFields: 'Y', DynamicFilenameField: '«gone»', pathFieldName: 'folder', ...typed({ content: 'String' }) }, `${IN} content:String folder:String`],
  ['Mail', { destination: 'text', subject: '«gone»', auth_user: 'gone', dynamicFieldname: 'gone' }, IN],
  ['Mail', { isFilenameDynamic: 'Y', dynamicFieldname: '«gone»', dynamicWildcard: 'gone' }, IN],
  ['MySQLBulkLoader', { mapping: { stream_name: 'gone', field_name: 'id' } }, IN],
  ['NullIf', listing('id', '«gone»'), IN],
  ['NumberRange', { inputField: '«gone»', outputField: 'band' }, `${IN} band:String`],
  ['PGBulkLoader', { mapping: [{ stream_name: 'id', field_name: '«gone»' }, { stream_name: '«lost»' }] }, IN],
  ['PrioritizeStreams', { steps: { step: { name: 'in' } } }, IN, ['other', 'in']],
  ['ProcessFiles', { operation_type: 'delete', sourcefilenamefield: 'text', targetfilenamefield: 'gone' }, IN],
  ['ProcessFiles', { operation_type: 'move', sourcefilenamefield: 'text', targetfilenamefield: '«gone»' }, IN],
  ['PropertyInput', { ...typed({ key: 'String' }), rownum: 'Y', rownum_field: 'n', ini_section: 'Y', ini_section_field: 'part', sizeFieldName: 'size' }, 'key:String n:Integer part:String size:Integer'],
  ['PropertyOutput', { keyfield: 'text', valuefield: '«gone»', fileNameField: 'gone' }, IN],
  ['RandomValue', typed({ a: 'random number', b: 'random integer', c: 'random uuid4' }), `${IN} a:Number b:Integer c:String`],
  ['RecordsFromStream', typed({ message: 'String' }), 'message:String …', []],
  ['ReservoirSampling', {}, IN],
  ['SampleRows', { linenumfield: 'n' }, `${IN} n:Integer`],
  ['SQLFileOutput', {}, IN],
  ['StepMetastructure', { outputRowcount: 'Y', rowcountField: 'n' }, 'Position:Integer Fieldname:String Comments:String Type:String Length:Integer Precision:Integer Origin:String n:Integer …'],
  ['SynchronizeAfterMerge', { tablename_field: 'gone', operation_order_field: '«gone»', lookup: { value: { name: 'gone', rename: 'id' } } }, IN],
  ['TableExists', { tablenamefield: '«gone»', resultfieldname: 'found' }, `${IN} found:Boolean`],
  ['UniqueRowsByHashSet', listing('«gone»'), IN],
  ['UnivariateStats', { univariate_stats: { source_field_name: 'id', N: 'Y', mean: 'N', stdDev: 'N', min: 'N', max: 'Y', median: 'N', percentile: 0.07 } }, 'id(N):Number id(max):Number id(7th percentile):Number'],
  ['WebServiceLookup', { fieldsIn: { field: { name: '«gone»' } }, fieldsOut: { field: [{ name: 'a', xsdType: 'dateTime' }, { name: 'b', xsdType: 'float' }] } }, 'a:Date b:String'],
  ['WebServiceLookup', { passingInputData: 'Y', fieldsOut: { field: { name: 'a', xsdType: 'decimal' } } }, `${IN} a:BigNumber`],
  ['XMLInputStream', { filename: 'gone', includeRowNumberField: 'Y', rowNumberField: 'n', includeXmlPathField: 'Y', xmlPathField: 'ignored' }, 'n:Integer xml_path:String'],
  ['XMLInputStream', { sourceFromInput: 'Y', sourceFieldName: '«gone»', includeXmlDataValueField: 'Y' }, 'xml_data_value:String'],
  ['XMLJoin', { targetXMLstep: 'in', targetXMLfield: 'text', sourceXMLstep: 'other', sourceXMLfield: '«text»', joinCompareField: 'gone', valueXMLField: 'xml' }, `${IN} xml:String`, ['other', 'in']],
  ['XMLOutput', listing('id', '«gone»'), IN],
  ['XSDValidator', { xmlstream: 'text', xsdsource: 'filename', xsddefinedfield: 'gone', resultfieldname: 'ok', validationmsgfield: 'why' }, `${IN} ok:Boolean`],
  ['XSDValidator', { xsdsource: 'fieldname', xsddefinedfield: '«gone»', outputstringfield: 'Y', resultfieldname: 'ok', addvalidationmsg: 'Y', validationmsgfield: 'why' }, `${IN} ok:String why:String`],
  ['XSLT', { fieldname: 'text', xslfilefield: 'gone', parameters: { parameter: { name: 'p', field: '«gone»' } }, resultfieldname: 'html' }, `${IN} html:String`],
  ['YamlInput', { IsInFields: 'Y', YamlField: 'text', ...typed({ port: 'Integer' }) }, `${IN} port:Integer`],
];

it.each(CASES)('works out the row of %s (%#)', (type, settings, expected, sources = ['in']) => {
  const { document, project, findings, spans } = open(
    transformation(
      step('in', 'DataGrid', typed({ id: 'Integer', text: 'String' })),
      step('other', 'DataGrid', typed({ label: 'String', since: 'Date' })),
      step('subject', type, settings),
      ...sources.map((source) => hop(source, 'subject')),
    ),
  );
  const { fields, opening } = rowsOf(document, project).of(document.job.steps.at(-1)).output();
  const layout = fields.map((field) => `${field.name}:${field.type}`).join(' ');
  expect(opening ? `${layout} …` : layout).toBe(expected);
  const missed = findings.filter(({ rule }) => rule.id === 'unknown-field');
  expect(missed.map(({ span: { start, end } }) => ({ start, end }))).toEqual(spans);
});
