import { render } from 'preact';
import '../../../webview/src/drawing/picture.css';
import '../../../webview/src/panel/panel.css';
import './light.css';
import './dark.css';
import './site.css';
import { showGraph } from './graph';
import { Search } from './search';
import { makeSortable } from './sorting';

const search = document.getElementById('search');
if (search) render(<Search />, search);
document.querySelectorAll<HTMLTableElement>('table.sortable').forEach(makeSortable);
const [frame, data] = ['graph', 'graph-data'].map((id) => document.getElementById(id));
if (frame && data) showGraph(frame, data.textContent);
