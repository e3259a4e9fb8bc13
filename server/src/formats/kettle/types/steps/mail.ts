// The step that sends a mail for each row. It takes nearly everything from fields.
import type { XmlElement } from '../../../../xml/element';
import { isOn, value } from '../../read/settings';
import { fromField, off, on, show } from '../parts';
import type { RowBuilder } from '../row-builder';
import { readIf } from '../row-parts';
import { kind } from '../settings';
import { ENCODING, password } from '../shared-parts';
import type { Catalogue } from '../step-type';

const IF_LOGIN = { when: on('use_auth') };
const IF_PRIORITY = { when: on('use_Priority') };
const IF_CONTENT = { when: on('attachContentFromField') };
const IF_ZIPPED = { when: on('zip_files') };

export const MAIL_STEPS: Catalogue = {
  Mail: {
    settings: {
      destination: kind.field('To'),
      replyto: kind.field("Sender's address"),
      server: kind.field('SMTP server'),
      port: kind.field('Port'),
      subject: kind.field('Subject'),
      comment: kind.field('Message'),
      destinationCc: kind.field('Copy to'),
      destinationBCc: kind.field('Blind copy to'),
      replytoname: kind.field("Sender's name"),
      replyToAddresses: kind.field('Reply to'),
      contact_person: kind.field('Contact'),
      contact_phone: kind.field("Contact's phone"),
      use_auth: kind.flag('Log in'),
      auth_user: kind.field('User', IF_LOGIN),
      auth_password: password('Field with the password'),
      use_secure_auth: kind.flag('Secure connection'),
      secureconnectiontype: kind.text('Secure protocol', { when: on('use_secure_auth') }),
      include_date: kind.flag('Date in the message'),
      only_comment: kind.flag('Send only the message'),
      use_HTML: kind.flag('Send as HTML'),
      encoding: ENCODING,
      use_Priority: kind.flag('Set a priority'),
      priority: kind.text('Priority', IF_PRIORITY),
      importance: kind.text('Importance', IF_PRIORITY),
      sensitivity: kind.text('Sensitivity', IF_PRIORITY),
      attachContentFromField: kind.flag('Attach the content of a field'),
      attachContentField: kind.field('Content', IF_CONTENT),
      attachContentFileNameField: kind.field('Name of the attachment', IF_CONTENT),
      include_files: kind.flag('Attach files'),
      isFilenameDynamic: kind.flag('Take the files from a field'),
      dynamicFieldname: kind.field('Field with the file', { when: on('isFilenameDynamic') }),
      dynamicWildcard: kind.field('Field with the pattern', { when: on('isFilenameDynamic') }),
      sourcefilefoldername: kind.file('File or folder', { when: off('isFilenameDynamic') }),
      sourcewildcard: kind.text('Pattern'),
      include_subfolders: kind.flag('Include subfolders'),
      zip_files: kind.flag('Zip the files'),
      zipFilenameDynamic: kind.flag("Take the archive's name from a field"),
      dynamicZipFilename: kind.field("Field with the archive's name", {
        when: on('zipFilenameDynamic'),
      }),
      zip_name: kind.text('Name of the archive', IF_ZIPPED),
      zip_limit_size: kind.number('Zip only above (MB)', IF_ZIPPED),
      'embeddedimages/embeddedimage': kind.list('Image', {
        image_name: kind.file('File'),
        content_id: kind.text('Content id'),
      }),
    },
    shows: [
      show('To', fromField('destination')),
      show('Subject', fromField('subject')),
      show('Message', fromField('comment')),
      show('SMTP server', fromField('server')),
    ],
    rows: mail,
  },
};

function mail(row: RowBuilder, step: XmlElement): void {
  const addresses = ['destination', 'destinationCc', 'destinationBCc', 'replyToAddresses'];
  const sender = ['replyto', 'replytoname', 'contact_person', 'contact_phone'];
  for (const tag of ['server', 'port', ...addresses, ...sender, 'subject', 'comment'])
    row.read(row.at(tag));
  // The name of the password's field is saved encrypted, so it is not read here.
  readIf(row, isOn(step, 'use_auth'), 'auth_user');
  if (isOn(step, 'attachContentFromField')) {
    readIf(row, true, 'attachContentField', 'attachContentFileNameField');
  } else {
    readIf(row, isOn(step, 'zipFilenameDynamic'), 'dynamicZipFilename');
    const isDynamic = isOn(step, 'isFilenameDynamic');
    readIf(row, isDynamic, 'dynamicFieldname');
    // Kettle looks this field up only if the fixed wildcard is set too.
    readIf(row, isDynamic && value(step, 'sourcewildcard') !== '', 'dynamicWildcard');
  }
}
