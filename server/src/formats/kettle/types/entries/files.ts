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
import { kind } from '../settings';
import { ADD_TO_RESULT, password } from '../shared-parts';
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
    settings: {
      servername: kind.text('Server'),
      username: kind.text('User'),
      password: password('Password'),
      wildcard: kind.text('Pattern'),
      [fromTag]: kind.text('From'),
      [toTag]: kind.text('To'),
    },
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

const FILE = kind.file('File');

const FILES_FROM_RESULT = kind.flag('Files from the result rows');

const SUBFOLDERS = kind.flag('Include subfolders');

const MASKED_FILES = {
  arg_from_previous: FILES_FROM_RESULT,
  include_subfolders: SUBFOLDERS,
  [FIELDS]: kind.list('File', {
    name: kind.file('File or folder'),
    filemask: kind.text('Pattern'),
  }),
};

const COPIED_FILE = {
  source_filefolder: kind.file('From', { isNeeded: true }),
  destination_filefolder: kind.file('To', { isNeeded: true }),
  wildcard: kind.text('Pattern'),
};

export const FILE_ENTRIES: Catalogue = {
  FILE_EXISTS: { settings: { filename: FILE }, ...onPath('File', 'filename') },
  FILES_EXIST: {
    settings: { [FIELDS]: kind.list('File', { name: kind.file('File or folder') }) },
    ...onPaths('Files'),
  },
  FOLDER_IS_EMPTY: onPath('Folder', 'foldername'),
  DELETE_FILE: {
    settings: { filename: FILE, fail_if_file_not_exists: kind.flag('Fail if it does not exist') },
    ...onPath(
      'Deletes',
      'filename',
      showOptions({ 'fails if it does not exist': 'fail_if_file_not_exists' }),
    ),
  },
  DELETE_FILES: { settings: MASKED_FILES, ...onPaths('Deletes') },
  DELETE_FOLDERS: {
    settings: {
      arg_from_previous: kind.flag('Folders from the result rows'),
      [FIELDS]: kind.list('Folder', { name: kind.file('Folder') }),
      success_condition: kind.choice('Succeed if', {
        success_if_no_errors: 'nothing fails',
        success_if_errors_less: 'fewer than the limit fail',
        success_when_at_least: 'at least the limit are deleted',
      }),
      limit_folders: kind.number('Limit'),
    },
    ...onPaths('Deletes'),
  },
  ADD_RESULT_FILENAMES: { settings: MASKED_FILES, ...onPaths('Adds') },
  // The tag does say "fail_of".
  CREATE_FOLDER: {
    settings: {
      foldername: kind.file('Folder'),
      fail_of_folder_exists: kind.flag('Fail if it exists'),
    },
    ...onPath(
      'Creates',
      'foldername',
      showOptions({ 'fails if it exists': 'fail_of_folder_exists' }),
    ),
  },
  CREATE_FILE: {
    settings: {
      filename: FILE,
      fail_if_file_exists: kind.flag('Fail if it exists'),
      add_filename_result: ADD_TO_RESULT,
    },
    ...onPath('Creates', 'filename', showOptions({ 'fails if it exists': 'fail_if_file_exists' })),
  },
  WRITE_TO_FILE: onPath(
    'File',
    'filename',
    showOptions({ appends: 'appendFile' }),
    showCode('Text', 'text', 'content'),
  ),
  WAIT_FOR_FILE: {
    settings: {
      filename: FILE,
      maximum_timeout: kind.number('Time limit in seconds'),
      check_cycle_time: kind.number('Seconds between checks'),
      success_on_timeout: kind.flag('Succeed when time is up'),
      file_size_check: kind.flag('Wait until it stops growing'),
      add_filename_result: ADD_TO_RESULT,
    },
    ...onPath(
      'File',
      'filename',
      show('Time limit', phrased('$ s', unlessZero('maximum_timeout'))),
    ),
    category: 'wait',
  },
  COPY_FILES: {
    settings: {
      [FIELDS]: kind.list('File', {
        ...COPIED_FILE,
        source_configuration_name: kind.text('Source environment'),
        destination_configuration_name: kind.text('Target environment'),
      }),
      arg_from_previous: FILES_FROM_RESULT,
      include_subfolders: SUBFOLDERS,
      copy_empty_folders: kind.flag('Copy empty folders'),
      destination_is_a_file: kind.flag('The target is a file'),
      create_destination_folder: kind.flag('Create the target folder'),
      overwrite_files: kind.flag('Overwrite'),
      remove_source_files: kind.flag('Remove the source'),
      add_result_filesname: ADD_TO_RESULT,
    },
    ...COPY_OR_MOVE,
  },
  MOVE_FILES: { settings: { [FIELDS]: kind.list('File', COPIED_FILE) }, ...COPY_OR_MOVE },
  ZIP_FILE: {
    settings: {
      sourcedirectory: kind.file('From'),
      wildcard: kind.text('Pattern'),
      wildcardexclude: kind.text('Pattern to exclude'),
      include_subfolders: SUBFOLDERS,
      isfromprevious: FILES_FROM_RESULT,
      zipfilename: kind.file('Archive'),
      createparentfolder: kind.flag('Create the folder'),
      adddate: kind.flag('Date in the name'),
      addtime: kind.flag('Time in the name'),
      SpecifyFormat: kind.flag('Own date format in the name'),
      date_time_format: kind.datePattern('Date format in the name'),
      compressionrate: kind.choice('Compression', {
        0: 'none',
        1: 'normal',
        2: 'smallest',
        3: 'fastest',
      }),
      ifzipfileexists: kind.choice('If the archive exists', {
        0: 'use a new name',
        1: 'append',
        2: 'do nothing',
        3: 'fail',
      }),
      afterzip: kind.choice('Afterwards', {
        0: 'keep the files',
        1: 'delete the files',
        2: 'move the files',
      }),
      movetodirectory: kind.file('Move to'),
      createMoveToDirectory: kind.flag('Create the folder to move to'),
      stored_source_path_depth: kind.text('Folder levels to store'),
      addfiletoresult: ADD_TO_RESULT,
    },
    ...onPath(
      'Archive',
      'zipfilename',
      show('From', 'sourcedirectory'),
      show('Pattern', 'wildcard'),
    ),
  },
  UNZIP: onPath(
    'Archive',
    'zipfilename',
    show('To', 'targetdirectory'),
    show('Pattern', 'wildcard'),
  ),
  XSLT: {
    settings: {
      xmlfilename: kind.file('Input'),
      xslfilename: kind.file('Style sheet'),
      outputfilename: kind.file('Output'),
      filenamesfromprevious: FILES_FROM_RESULT,
      xsltfactory: kind.choice('Processor', ['JAXP', 'SAXON']),
      iffileexists: kind.choice('If the output exists', {
        0: 'use a new name',
        1: 'do nothing',
        2: 'fail',
      }),
      addfiletoresult: ADD_TO_RESULT,
      'parameters/parameter': kind.list('Parameter', {
        name: kind.text('Name'),
        field: kind.text('Value'),
      }),
      'outputproperties/outputproperty': kind.list('Output property', {
        name: kind.text('Name'),
        value: kind.text('Value'),
      }),
    },
    ...onPath(
      'Style sheet',
      'xslfilename',
      show('Input', 'xmlfilename'),
      show('Output', 'outputfilename'),
    ),
  },
  FTP: transfer('ftpdirectory', 'targetdirectory'),
  SFTP: transfer('sftpdirectory', 'targetdirectory'),
  FTP_PUT: transfer('localDirectory', 'remoteDirectory'),
  SFTPPUT: transfer('localdirectory', 'sftpdirectory'),
  HTTP: {
    settings: {
      url: kind.text('URL'),
      targetfilename: kind.file('Save to'),
      uploadfilename: kind.file('File to upload'),
      username: kind.text('User'),
      password: password('Password'),
      file_appended: kind.flag('Append'),
      date_time_added: kind.flag('Date and time in the name'),
      targetfilename_extension: kind.text('Extension', { when: on('date_time_added') }),
      addfilenameresult: ADD_TO_RESULT,
      run_every_row: kind.flag('Run for each result row'),
      url_fieldname: kind.text('Field with the URL', { when: on('run_every_row') }),
      upload_fieldname: kind.text('Field with the file to upload', { when: on('run_every_row') }),
      dest_fieldname: kind.text('Field with the file to save to', { when: on('run_every_row') }),
      'headers/header': kind.list('Header', {
        header_name: kind.text('Name'),
        header_value: kind.text('Value'),
      }),
      proxy_host: kind.text('Proxy host'),
      proxy_port: kind.number('Proxy port'),
      non_proxy_hosts: kind.text('Hosts without the proxy'),
    },
    category: 'network',
    summary: 'url',
    shows: [
      show('URL', 'url'),
      show('Uploads', 'uploadfilename'),
      show('Saves to', 'targetfilename'),
    ],
  },
};
