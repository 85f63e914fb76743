import Support
import TextTools

/// The text of a MOBI, unpacked. A place in it is a count of bytes from the start of its first file.
struct MOBIContent {
    enum Encoding {
        case utf8, western, unstated

        func decode(_ bytes: [UInt8]) -> String {
            self == .utf8
                ? String(decoding: bytes, as: UTF8.self)
                : TextDecoding.decodeAnyhow(bytes, declared: self == .western ? "windows-1252" : nil)
        }
    }

    let encoding: Encoding
    /// Whether it is XHTML in several files, as in AZW3, and not one run of HTML.
    var isKF8: Bool
    var files: [[UInt8]] = []
    /// Its stylesheets and drawings, which it counts from 1.
    var flows: [[UInt8]] = []
    /// KF8 names a place by a fragment and an offset in that.
    var fragmentStarts: [Int] = []
    var index: MOBIIndex = MOBIIndex()
    var lacksText: Bool = false
    var lacksIndex: Bool = false

    func place(fragment: Int, offset: Int) -> Int? { fragmentStarts[safe: fragment].map { $0 + offset } }

    /// For `kindle:pos:fid:000A:off:000000001F`.
    func place(at address: String) -> Int? {
        let steps = address.split(separator: ":")
        guard steps.count == 6, steps[0] == "kindle", steps[1] == "pos", let fragment = UInt32(steps[3], radix: 32),
            let offset = UInt32(steps[5], radix: 32)
        else { return nil }
        return place(fragment: Int(fragment), offset: Int(offset))
    }

    /// For `kindle:embed:000A?mime=image/png`, and the like with `flow`.
    static func number(of kind: String, at address: String) -> Int? {
        let prefix = "kindle:\(kind):"
        guard address.hasPrefix(prefix) else { return nil }
        return UInt32(address.dropFirst(prefix.count).prefix { $0 != "?" }, radix: 32).map(Int.init)
    }
}
