// A phone's browser hides printing deep in its menus.

import { find } from "../lib/dom.js";

find("#print").addEventListener("click", () => print());
