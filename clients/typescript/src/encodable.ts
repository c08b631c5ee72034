import { type DescMessage, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";

/**
 * Throws INVALID_ARGUMENT for a message that cannot be sent, as with a cell at x = 1.5. A transport
 * would call that INTERNAL, as it does a broken connection.
 */
export function checkEncodable<Schema extends DescMessage>(
  schema: Schema,
  message: MessageShape<Schema>,
): void {
  try {
    toBinary(schema, message);
  } catch (error) {
    throw ConnectError.from(error, Code.InvalidArgument);
  }
}
