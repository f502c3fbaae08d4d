import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Logo } from "../ui";
import "./page.css";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title === "Manatable" ? title : `${title} · Manatable`;
  }, [title]);
}

/** A page away from the table: the bar, with a way home, over a scrolling body. */
export function Page({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}) {
  useTitle(title);
  return (
    <>
      <header class="bar">
        <a class="home-link" href="#/" aria-label="Manatable's first page">
          <Logo />
        </a>
        <h1 class="grow clip">{title}</h1>
        {actions}
      </header>
      <main class="page">{children}</main>
    </>
  );
}
