// Turns the manual's rules pages into plain data, so that the page needs no Markdown parser and sets no raw HTML.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { lexer } from "marked";

const PAGES = ["nor", "maps", "sparks", "table"];
const INLINE_TAGS = { strong: "b", em: "em", del: "s" };

/** The anchor GitHub gives a heading, so that one link works in the manual and at the table. */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

const element = (tag, children) => ({ tag, children });
const nodes = (tokens) => tokens.flatMap(node);

function tableRow(cells, tag) {
  const drawn = cells.map((cell) => element(tag, nodes(cell.tokens)));
  return element("tr", drawn);
}

function node(token) {
  switch (token.type) {
    case "paragraph":
      return element("p", nodes(token.tokens));
    case "blockquote":
      return element("blockquote", nodes(token.tokens));
    case "list": {
      const items = token.items.map((item) => element("li", nodes(item.tokens)));
      return element(token.ordered ? "ol" : "ul", items);
    }
    case "table": {
      const rows = token.rows.map((row) => tableRow(row, "td"));
      return element("table", [element("thead", [tableRow(token.header, "th")]), element("tbody", rows)]);
    }
    case "code":
      return element("pre", [token.text]);
    case "codespan":
      return element("code", [token.text]);
    case "link": {
      const [, book, anchor = ""] = token.href.match(/^(?:([\w-]+)\.md)?(?:#(.*))?$/) ?? [];
      const followable = book ? PAGES.includes(book) : anchor;
      return followable ? { ...element("a", nodes(token.tokens)), to: { book, anchor } } : nodes(token.tokens);
    }
    case "text":
    case "escape":
      return token.tokens ? nodes(token.tokens) : token.text;
    default:
      return token.type in INLINE_TAGS ? element(INLINE_TAGS[token.type], nodes(token.tokens)) : [];
  }
}

function sections(markdown) {
  const found = [];
  for (const token of lexer(markdown)) {
    if (token.type === "heading") {
      found.push({
        anchor: anchorOf(token.text),
        title: token.text.replace(/[`*\\]/g, ""),
        depth: token.depth,
        body: [],
      });
    } else {
      found.at(-1)?.body.push(...nodes([token]));
    }
  }
  return found;
}

/** Each page's sections, by the page's name. */
export function rulebooks(docs) {
  return Object.fromEntries(PAGES.map((page) => [page, sections(readFileSync(join(docs, `${page}.md`), "utf8"))]));
}
