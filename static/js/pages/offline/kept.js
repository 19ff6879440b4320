// On a page that the phone kept: says when it was made, and marks what needs the server.

import { find, setText } from "../../lib/dom.js";
import { markDeadEnds } from "./dead-ends.js";
import { dayAndTime } from "./when.js";

const notice = find(".if-kept");
const seen = dayAndTime(Number(document.documentElement.dataset.kept));
setText(notice, notice.dataset.seen?.replace("{when}", seen));
markDeadEnds(true);
