// Messages to the game master that have one answer. Those of a table go over its connection.

import { hostKey, send } from "./dom.js";

/** @import { FromScreen, ToScreen } from "messages" */

/**
 * The response, whose body is the answer or a file. A refusal is thrown.
 * @param {FromScreen} message
 * @param {AbortSignal} [signal]
 */
export const post = ({ type, ...fields }, key = hostKey(), signal = undefined) =>
  send(type, key, JSON.stringify(fields), signal);

/**
 * Asks as the host.
 * @template {FromScreen["type"] & ToScreen["type"]} Type
 * @param {FromScreen & {type: Type}} message
 * @returns {Promise<ToScreen & {type: Type}>}
 */
export const ask = async (message) => (await post(message)).json();
