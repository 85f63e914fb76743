import Model
import Support
import TextTools

extension HTTPResponse {
    /// The body, or `.null` if it is not JSON.
    var json: JSON { (try? JSON(parsing: body)) ?? .null }

    /// What `pick` finds in a successful JSON reply.
    func decoded<Value>(_ pick: (JSON) -> Value?) throws(Failure) -> Value {
        guard isSuccess else { throw HTTPError.status(status).failure(at: url) }
        var reply: JSON = .null
        do { reply = try JSON(parsing: body) } catch {
            if error.isPastLimit { throw HTTPError.pastLimit(error.reason).failure(at: url) }
        }
        guard let value = pick(reply) else { throw HTTPError.unexpected(body: body).failure(at: url) }
        return value
    }
}

extension Failure {
    /// Runs a request, and names the service in whatever goes wrong.
    static func naming<Value>(_ action: String, _ work: () throws -> Value) throws(Failure) -> Value {
        do { return try work() } catch { throw Failure(error).during(action) }
    }
}

/// Readers for fields that strangers fill in.
extension JSON {
    var name: String? { string.flatMap { $0.unicodeScalars.count <= Item.nameLimit ? $0.singleLine.nonEmpty : nil } }
    var webAddress: String? { address.flatMap { Address.isWeb($0) ? $0 : nil } }
    var streamAddress: String? { address.flatMap { Address.isStream($0) ? $0 : nil } }
    /// A number above zero, which may be in quotation marks.
    var positiveInteger: Int? { (int ?? string.flatMap { Int($0) }).flatMap { $0 > 0 ? $0 : nil } }

    /// An id that is safe in an address and on a screen.
    var identifier: String? {
        string.flatMap { text in
            let isPlain = text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") }
            return isPlain && (1...64).contains(text.count) ? text : nil
        }
    }

    /// A plausible length of a recording.
    func seconds(unitsPerSecond: Double = 1) -> Double? {
        double.map { $0 / unitsPerSecond }.flatMap { $0 > 0 && $0 < 1_000_000 ? $0 : nil }
    }

    private var address: String? { string.flatMap { $0.utf8.count <= Item.addressLimit ? $0.singleLine : nil } }
}
