// Holds static/js and static/css to the oldest browsers that the manual names, by MDN's compatibility data.
// A script may use something newer once it has tested for it, and a style may inside @supports.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import * as cssTree from "css-tree";
import { transformSync } from "esbuild";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: "15.4", chrome_android: "108", firefox_android: "121" };
const ESBUILD_TARGETS = [`ios${OLDEST.safari_ios}`, `chrome${OLDEST.chrome_android}`, `firefox${OLDEST.firefox_android}`];
// A browser that lacks one of these shows the same page, a little less polished. Or it has no mouse or printer.
const OPTIONAL_STYLES =
  /^(overscroll-behavior|text-wrap|scrollbar-|text-size-adjust|print-color-adjust|break-|cursor|resize|hyphens|content-visibility|contain-intrinsic|view-transition|forced-color|font-family|--display|-webkit-|-moz-)/;
const INSTANCES = { navigator: "Navigator", document: "Document", window: "Window", crypto: "Crypto" };

const isOlder = (a, b) => a.localeCompare(b, "en", { numeric: true }) <= 0;

/** The first of our browsers that lacks a feature, if any does. */
function lackedBy(feature) {
  const support = feature?.__compat?.support;
  if (!support) return undefined;
  const works = (oldest) => (entry) =>
    typeof entry.version_added === "string" &&
    isOlder(entry.version_added.replace("≤", ""), oldest) &&
    !(entry.version_removed && isOlder(entry.version_removed, oldest)) &&
    !entry.flags &&
    !entry.alternative_name &&
    !entry.prefix;
  const lacking = Object.entries(OLDEST).find(([name, oldest]) => ![support[name]].flat().some(works(oldest)));
  return lacking?.join(" ");
}

/** Scripts have no types here, so a method is too new only if it is so on everything that has one of that name. */
const methods = new Map();
for (const owner of [...Object.values(data.api), ...Object.values(data.javascript.builtins)]) {
  if (lackedBy(owner)) continue;
  for (const [name, feature] of Object.entries(owner)) methods.set(name, [...(methods.get(name) ?? []), feature]);
}

function scriptFeature(node, parent) {
  const named = (name) => data.api[name] ?? data.javascript.builtins[name];
  if (node.type === "Identifier") return /^[A-Z]/.test(node.name) || parent.callee === node ? named(node.name) ?? data.api.Window[node.name] : undefined;
  const { name } = node.property;
  const owner = named(INSTANCES[node.object.name] ?? node.object.name);
  if (owner) return owner[`${name}_static`] ?? owner[name];
  const all = parent.callee === node ? methods.get(name) : undefined;
  return all?.every((feature) => lackedBy(feature)) ? all[0] : undefined;
}

function* scriptFaults(source, ownNames) {
  const found = [];
  const visit = (node, path) => {
    const name = node.name ?? (node.computed ? undefined : node.property.name);
    const browser = name && lackedBy(scriptFeature(node, path.at(-2)));
    const tested = new RegExp(`\\b${name}(\\?\\.| \\? | &&|\\) )|"${name}" in |(typeof |!)[\\w.]*\\b${name}\\b`);
    const ours = ownNames.has(name) && !/^[A-Z]/.test(node.object?.name ?? "") && !INSTANCES[node.object?.name];
    if (browser && !ours && !tested.test(source)) found.push([node.loc.start.line, `${name} is not in ${browser}`]);
  };
  ancestor(parseScript(source), { Identifier: visit, MemberExpression: visit });
  yield* found;
}

const parseScript = (source) => parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true });

/** The functions, methods and classes that our scripts define. */
function namesIn(source) {
  const names = [];
  const note = (node) => names.push((node.id ?? node.key)?.name);
  ancestor(parseScript(source), {
    FunctionDeclaration: note,
    ClassDeclaration: note,
    MethodDefinition: note,
    VariableDeclarator: note,
    Property: note,
  });
  return names;
}

const styleFunctions = new Map();
(function collect(types) {
  for (const [name, type] of Object.entries(types)) {
    if (name === "__compat") continue;
    if (type.__compat?.description?.includes(`${name}()`)) styleFunctions.set(name, type);
    collect(type);
  }
})(data.css.types);

function styleFeature(node, declaration) {
  const property = data.css.properties[declaration?.property];
  if (node.type === "Declaration") return data.css.properties[node.property];
  if (node.type === "Atrule") return data.css["at-rules"][node.name];
  if (node.type.startsWith("Pseudo")) return data.css.selectors[node.name];
  if (node.type === "Function") return styleFunctions.get(node.name);
  if (node.type === "Identifier") return property?.[node.name];
  if (node.type === "Operator" && node.value.trim() === "/") return property?.alt_text;
  if (node.type === "Dimension" && /^cq/.test(node.unit)) return data.css["at-rules"].container;
  return undefined;
}

function* styleFaults(source) {
  const found = [];
  cssTree.walk(cssTree.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return cssTree.walk.skip;
    if (node.type === "Atrule" && node.name === "page") return cssTree.walk.skip;
    if (node.type.startsWith("Pseudo") && OPTIONAL_STYLES.test(node.name)) return cssTree.walk.skip;
    if (node.type === "Declaration" && OPTIONAL_STYLES.test(node.property)) return cssTree.walk.skip;
    const declaration = node.type === "Declaration" ? node : this.declaration;
    const siblings = declaration && this.block ? this.block.children.toArray() : [];
    const earlier = siblings.slice(0, siblings.indexOf(declaration)).map((other) => other.property);
    const hasPrefixed = earlier.includes(`-webkit-${declaration?.property}`);
    const browser = !hasPrefixed && lackedBy(styleFeature(node, declaration));
    if (browser) found.push([node.loc.start.line, `${cssTree.generate(declaration ?? node).slice(0, 60)} is not in ${browser}`]);
    return undefined;
  });
  yield* found;
}

/** Syntax is too new if esbuild would rewrite it for our browsers. */
function* syntaxFaults(source, loader) {
  const lines = (target) => transformSync(source, { loader, target }).code.split("\n");
  const rewritten = new Set(lines(ESBUILD_TARGETS));
  const changed = lines("esnext").find((line) => !rewritten.has(line) && !line.includes("color"));
  if (changed) yield [0, `this syntax is too new: ${changed.trim()}`];
}

const folder = process.argv[2] ?? "static";
const read = (kind) =>
  readdirSync(join(folder, kind), { recursive: true })
    .filter((path) => path.endsWith(`.${kind}`))
    .map((path) => [join(folder, kind, path), readFileSync(join(folder, kind, path), "utf8")]);
const scripts = read("js");
const ownNames = new Set(scripts.flatMap(([, source]) => namesIn(source)));
const faults = [
  ...scripts.map(([path, source]) => [path, [...syntaxFaults(source, "js"), ...scriptFaults(source, ownNames)]]),
  ...read("css").map(([path, source]) => [path, [...syntaxFaults(source, "css"), ...styleFaults(source)]]),
].flatMap(([path, found]) => found.map(([line, fault]) => `${path}:${line}: ${fault}`));
for (const fault of new Set(faults)) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
