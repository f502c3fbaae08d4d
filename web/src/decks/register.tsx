import { Page } from "../app/Page";
import { homePanels, pages } from "../app/registry";
import { Icon } from "../ui";
import { DeckEditor } from "./DeckEditor";

function DeckPage() {
  return (
    <Page title="Deck">
      <DeckEditor />
      <p class="small muted">This browser keeps the deck, and offers it when you make a NoR character.</p>
    </Page>
  );
}

function DeckPanel() {
  return (
    <section class="panel">
      <h2>Decks</h2>
      <p class="muted">In NoR your deck is your character. Paste a list or take a ready one, and see what it makes.</p>
      <a class="btn" href="#/deck">
        <Icon name="cards" />
        Open the deck page
      </a>
    </section>
  );
}

pages.deck = DeckPage;
homePanels.push({ order: 30, column: "side", Panel: DeckPanel });
