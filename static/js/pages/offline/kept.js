// On a page that the phone kept: says when it was made, and marks what needs the server while that is gone.

import { find, setText } from "../../lib/dom.js";
import { markDeadEnds } from "./dead-ends.js";
import { server } from "./server-watch.js";
import { dayAndTime } from "./when.js";

const notice = find(".if-kept");
const seen = dayAndTime(Number(document.documentElement.dataset.kept));

function draw() {
  setText(notice, notice.dataset[server.isGone ? "seen" : "connected"]?.replace("{when}", seen));
  markDeadEnds(server.isGone);
}

server.addEventListener("change", draw);
draw();
