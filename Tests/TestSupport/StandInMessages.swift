import Foundation
import Support

extension StandInServer {
    package struct Request: Sendable {
        /// As it was sent: still escaped, and without the query.
        package let path: String
        /// Decoded, with `+` read as a space.
        package let query: [String: String]
        /// By name in lower case.
        package let headers: [String: String]

        /// The parts of the path, each decoded.
        package var parts: [String] { path.split(separator: "/").map { String($0).removingPercentEncoding ?? "" } }

        init(head: String) {
            let lines = head.components(separatedBy: "\r\n")
            let target = lines.first?.split(separator: " ")[safe: 1] ?? ""
            path = String(target.prefix { $0 != "?" })
            query = Self.pairs(target.drop { $0 != "?" }.dropFirst().components(separatedBy: "&"), splitAt: "=") {
                ($0, $1.replacing("+", with: " ").removingPercentEncoding ?? "")
            }
            headers = Self.pairs(lines.dropFirst(), splitAt: ":") {
                ($0.lowercased(), $1.trimmingCharacters(in: .whitespaces))
            }
        }

        private static func pairs(
            _ texts: some Sequence<String>, splitAt mark: Character, decode: (String, String) -> (String, String)
        ) -> [String: String] {
            texts.reduce(into: [:]) { pairs, text in
                guard let split = text.firstIndex(of: mark) else { return }
                let (name, value) = decode(String(text[..<split]), String(text[split...].dropFirst()))
                pairs[name] = value
            }
        }
    }

    package struct Response: CustomStringConvertible, Sendable {
        package enum Delivery: Sendable {
            case whole
            /// Announces the whole body, and closes after this many bytes.
            case cut(after: Int)
            /// Announces the whole body, and falls silent after this many bytes.
            case stalled(after: Int)
            /// Repeats the body until the client leaves.
            case endless
            /// Sends not even a status.
            case silent
            /// As a proxy does after CONNECT, to that port on loopback.
            case tunnel(port: UInt16)
            /// Announces no length, and closes after the body.
            case unsized
        }

        package static let silent: Response = Response(delivery: .silent)
        package static let endless: Response = Response(body: Array(repeating: 0x20, count: 65_536), delivery: .endless)

        package var status: Int
        package var headers: [String: String]
        package var body: [UInt8]
        package var delivery: Delivery

        package init(
            status: Int = 200, headers: [String: String] = [:], body: [UInt8] = [], delivery: Delivery = .whole
        ) {
            self.status = status
            self.headers = headers
            self.body = body
            self.delivery = delivery
        }

        package var description: String { "HTTP \(status), \(body.count) bytes, \(delivery)" }

        package static func bytes(_ body: [UInt8], type: String = "application/octet-stream") -> Response {
            Response(headers: ["Content-Type": type], body: body)
        }

        package static func text(_ text: String, status: Int = 200, type: String = "text/plain") -> Response {
            Response(status: status, headers: ["Content-Type": type], body: Array(text.utf8))
        }

        package static func json(_ json: JSON, status: Int = 200) -> Response {
            text(json.text, status: status, type: "application/json")
        }

        package static func webPage(status: Int = 200) -> Response {
            text("<!DOCTYPE html>\n<html><body>Please sign in.</body></html>", status: status, type: "text/html")
        }

        package static func redirect(to location: String, status: Int = 302) -> Response {
            Response(status: status, headers: ["Location": location])
        }

        /// A file with an ETag, or the part of it that `Range` and `If-Range` ask for.
        package static func file(_ body: [UInt8], for request: Request) -> Response {
            let tag = "\"\(Digest.of(body).prefix(16))\""
            guard let start = request.headers["range"].flatMap({ Int($0.filter(\.isNumber)) }),
                request.headers["if-range"] ?? tag == tag
            else { return Response(headers: ["ETag": tag], body: body) }
            guard start < body.count else { return Response(status: 416) }
            let range = "bytes \(start)-\(body.count - 1)/\(body.count)"
            return Response(status: 206, headers: ["ETag": tag, "Content-Range": range], body: Array(body[start...]))
        }

        package func cut(after count: Int) -> Response { delivered(.cut(after: count)) }
        package func stalled(after count: Int) -> Response { delivered(.stalled(after: count)) }

        package func delivered(_ delivery: Delivery) -> Response {
            Response(status: status, headers: headers, body: body, delivery: delivery)
        }
    }
}
