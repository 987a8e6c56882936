// Every page loads this. Each module finds the elements that it serves.
import "./lib/copy.js";
import "./editor/editor.js";
import "./site/explain.js";
import "./site/fills.js";
import "./site/forms.js";
import "./editor/phrases.js";
import "./site/ready.js";
import "./site/scrolling.js";
import "./site/slider.js";
import "./site/zone.js";
