import {
  baseName,
  choose,
  FIELDS,
  firstOf,
  joined,
  list,
  literal,
  off,
  on,
  phrased,
  shortList,
  show,
  showCode,
  showOptions,
  showTable,
  unlessZero,
  when,
} from '../parts';
import type { Catalogue, Part, StepType } from '../step-type';

const FROM_RESULT = literal('those in the result rows');

const maskedName = joined(' ', 'name', phrased('($)', 'filemask'));

function onPath(label: string, tag: string, ...parts: Part[]): StepType {
  return { summary: baseName(tag), shows: [show(label, tag), ...parts] };
}

function onPaths(label: string): StepType {
  return {
    summary: choose(
      off('arg_from_previous'),
      shortList(FIELDS, firstOf('filemask', baseName('name'))),
    ),
    shows: [
      show(label, choose(on('arg_from_previous'), FROM_RESULT, list(FIELDS, maskedName))),
      showOptions({ 'includes subfolders': 'include_subfolders' }),
    ],
  };
}

const COPY_OR_MOVE: StepType = {
  summary: choose(
    off('arg_from_previous'),
    phrased('to $', shortList(FIELDS, baseName('destination_filefolder'))),
  ),
  shows: [
    when(on('arg_from_previous'), show('Files', FROM_RESULT)),
    when(
      off('arg_from_previous'),
      showTable('Files', FIELDS, {
        From: 'source_filefolder',
        Pattern: 'wildcard',
        To: 'destination_filefolder',
      }),
    ),
    showOptions({
      overwrites: 'overwrite_files',
      'removes the source': 'remove_source_files',
      'includes subfolders': 'include_subfolders',
    }),
  ],
};

function transfer(fromTag: string, toTag: string): StepType {
  return {
    summary: 'servername',
    shows: [
      show('Server', joined(':', 'servername', firstOf('serverport', 'port'))),
      show('User', 'username'),
      show('From', fromTag),
      show('Pattern', 'wildcard'),
      show('To', toTag),
      showOptions({ 'removes the source': 'remove' }),
    ],
  };
}

export const FILE_ENTRIES: Catalogue = {
  FILE_EXISTS: onPath('File', 'filename'),
  FILES_EXIST: onPaths('Files'),
  FOLDER_IS_EMPTY: onPath('Folder', 'foldername'),
  DELETE_FILE: onPath(
    'Deletes',
    'filename',
    showOptions({ 'fails if it does not exist': 'fail_if_file_not_exists' }),
  ),
  DELETE_FILES: onPaths('Deletes'),
  DELETE_FOLDERS: onPaths('Deletes'),
  ADD_RESULT_FILENAMES: onPaths('Adds'),
  // The tag does say "fail_of".
  CREATE_FOLDER: onPath(
    'Creates',
    'foldername',
    showOptions({ 'fails if it exists': 'fail_of_folder_exists' }),
  ),
  CREATE_FILE: onPath(
    'Creates',
    'filename',
    showOptions({ 'fails if it exists': 'fail_if_file_exists' }),
  ),
  WRITE_TO_FILE: onPath(
    'File',
    'filename',
    showOptions({ appends: 'appendFile' }),
    showCode('Text', 'text', 'content'),
  ),
  WAIT_FOR_FILE: {
    ...onPath(
      'File',
      'filename',
      show('Time limit', phrased('$ s', unlessZero('maximum_timeout'))),
    ),
    category: 'wait',
  },
  COPY_FILES: COPY_OR_MOVE,
  MOVE_FILES: COPY_OR_MOVE,
  ZIP_FILE: onPath(
    'Archive',
    'zipfilename',
    show('From', 'sourcedirectory'),
    show('Pattern', 'wildcard'),
  ),
  UNZIP: onPath(
    'Archive',
    'zipfilename',
    show('To', 'targetdirectory'),
    show('Pattern', 'wildcard'),
  ),
  XSLT: onPath(
    'Style sheet',
    'xslfilename',
    show('Input', 'xmlfilename'),
    show('Output', 'outputfilename'),
  ),
  FTP: transfer('ftpdirectory', 'targetdirectory'),
  SFTP: transfer('sftpdirectory', 'targetdirectory'),
  FTP_PUT: transfer('localDirectory', 'remoteDirectory'),
  SFTPPUT: transfer('localdirectory', 'sftpdirectory'),
  HTTP: {
    category: 'network',
    summary: 'url',
    shows: [
      show('URL', 'url'),
      show('Uploads', 'uploadfilename'),
      show('Saves to', 'targetfilename'),
    ],
  },
};
