import { Page } from "../app/Page";
import { homePanels } from "../app/registry";

export function Home() {
  return (
    <Page title="Manatable">
      {homePanels.map(({ Panel }, index) => (
        <Panel key={index} />
      ))}
    </Page>
  );
}
