/** The server's routes by name, with their generated types. */
import { useState } from "preact/hooks";
import { ROUTES, type Routes } from "../generated/routes";
import { api, apiBlob, type Call, request, useLoaded } from "./api";
import { saveFile } from "./browser";
import { hostKey } from "./keys";
import { messageOf } from "./toast";

type Name = keyof Routes;

interface Options extends Pick<Call, "key" | "signal"> {
  /** The body of an upload route. */
  upload?: Blob;
}

function prepare(name: Name, args: object, { upload, key, signal }: Options): [string, Call] {
  const route = ROUTES[name];
  if (upload && upload.size > route.limit) {
    throw new Error(`That file is too large: the limit is ${Math.floor(route.limit / 2 ** 20)} MB.`);
  }
  const values = args as NonNullable<Call["query"]>;
  const path = route.path.replace(/\{(\w+)\}/g, (_, field) => encodeURIComponent(String(values[field])));
  const carried = route.method === "GET" || route.upload ? { query: values, body: upload } : { body: args };
  return [
    path,
    { method: route.method, key: key ?? (route.who === "host" ? hostKey.value : undefined), signal, ...carried },
  ];
}

/** Calls a route and returns its answer. What it throws has a message that is fit to show. */
export async function call<Route extends Name>(
  name: Route,
  args: Routes[Route]["args"],
  options: Options = {},
): Promise<Routes[Route]["result"]> {
  const prepared = prepare(name, args, options);
  return ROUTES[name].download ? apiBlob(...prepared) : api(...prepared);
}

/** Calls a route that answers with a file, and saves it under the name that the server gives. */
export async function download<Route extends Name>(
  name: Route,
  args: Routes[Route]["args"],
  options: Options = {},
): Promise<void> {
  await request(...prepare(name, args, options), async (response) => {
    const fileName = response.headers.get("content-disposition")?.split("''")[1] ?? name;
    saveFile(decodeURIComponent(fileName), await response.blob());
  });
}

/** Calls a route whenever `args` change, keeping the last answer meanwhile. Without `args`, no call is made. */
export function useCall<Route extends Name>(
  name: Route,
  args: Routes[Route]["args"] | undefined,
  options: Pick<Call, "key"> = {},
) {
  return useLoaded(
    args && ((signal) => call(name, args, { ...options, signal })),
    JSON.stringify([name, args, options.key]),
  );
}

/** Something that a button does: whether it is under way, and what went wrong last time. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  async function run(...args: Args): Promise<void> {
    setState({ busy: true });
    try {
      await action(...args);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, run };
}
