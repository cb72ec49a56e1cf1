// Reads a recording with Foxglove's own libraries, and prints what they found as JSON.
//
//     node read.js FILE.mcap stream        from start to end, as for a file without an index
//     node read.js FILE.mcap FROM TO       by the index, between these nanoseconds
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";
import { TextDecoder } from "node:util";

import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg-serialization";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import { decompress } from "fzstd";

const decompressHandlers = { zstd: (data, size) => decompress(data, new Uint8Array(Number(size))) };
const text = (bytes) => new TextDecoder().decode(bytes);

function decoderOf(channel, schema) {
  if (channel.messageEncoding === "json") {
    JSON.parse(text(schema.data));
    return (data) => JSON.parse(text(data));
  }
  const reader = new serialization.MessageReader(rosmsg.parse(text(schema.data)));
  return (data) => reader.readMessage(data);
}

function decodeAll(messages, channels, schemas) {
  const decoders = new Map();
  for (const [id, channel] of channels) {
    decoders.set(id, decoderOf(channel, schemas.get(channel.schemaId)));
  }
  return messages.map(({ channelId, logTime, data }) => ({
    topic: channels.get(channelId).topic,
    time: logTime,
    value: decoders.get(channelId)(data),
  }));
}

function readStream(file) {
  const reader = new McapStreamReader({ decompressHandlers });
  const records = [];
  reader.append(file);
  for (let record; (record = reader.nextRecord()); ) {
    records.push(record);
  }
  const all = (type) => records.filter((record) => record.type === type);
  const byId = (type) => new Map(all(type).map((record) => [record.id, record]));
  return {
    complete: reader.done(),
    messages: decodeAll(all("Message"), byId("Channel"), byId("Schema")),
  };
}

async function readIndexed(file, startTime, endTime) {
  let bytesRead = 0n;
  const readable = {
    size: async () => BigInt(file.length),
    read: async (offset, size) => {
      bytesRead += size;
      return new Uint8Array(file.subarray(Number(offset), Number(offset + size)));
    },
  };
  const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const messages = [];
  for await (const message of reader.readMessages({ startTime, endTime })) {
    messages.push(message);
  }
  const { channelMessageCounts, messageEndTime } = reader.statistics;
  const counts = [...channelMessageCounts].map(([id, n]) => [reader.channelsById.get(id).topic, n]);
  return {
    bytesRead,
    end: messageEndTime,
    counts: Object.fromEntries(counts),
    messages: decodeAll(messages, reader.channelsById, reader.schemasById),
  };
}

function plain(key, value) {
  if (typeof value === "bigint") {
    return Number(value);
  }
  return ArrayBuffer.isView(value) ? Array.from(value) : value;
}

const [path, from, to] = argv.slice(2);
const file = readFileSync(path);
const found =
  from === "stream" ? readStream(file) : await readIndexed(file, BigInt(from), BigInt(to));
stdout.write(JSON.stringify(found, plain));
