import Markup
import Model
import Services
import Support
import TextTools

/// The addresses to try for one source. mpv reads neither XSPF nor ASX, so such a file gives way here to what it lists.
struct StreamAddresses {
    /// Lists may name lists, and so themselves.
    private static let mostLists: Int = 4
    private static let mostEntries: Int = 20

    private(set) var all: [String]
    private var asked: Set<String> = []
    private var reading: (address: String, errand: Errand<[String]>)?

    init(_ addresses: [String] = []) { all = addresses }

    var isReading: Bool { reading != nil }

    mutating func add(_ address: String) {
        if Address.isStream(address) { all.append(Address.withPlainScheme(address)) }
    }

    /// Begins to read an address that mpv made nothing of, unless that has been tried.
    mutating func startReading(_ address: String) -> Bool {
        guard Address.isWeb(address), asked.count < Self.mostLists, asked.insert(address).inserted,
            let errand = try? Errand({ try Self.streams(listedAt: address) })
        else { return false }
        reading = (address, errand)
        return true
    }

    /// Nil until a reading has ended; then whether the address was a list.
    mutating func finishReading() -> Bool? {
        guard let (address, errand) = reading, let result = errand.result else { return nil }
        reading = nil
        guard case .success(let listed) = result, !listed.isEmpty else { return false }
        all = all.flatMap { $0 == address ? listed : [$0] }
        return true
    }

    private static func streams(listedAt address: String) throws -> [String] {
        let response: HTTPResponse = try HTTPClient().fetch(
            address, limit: SizeLimit(megabytes: 1, subject: "a station's playlist"))
        let text: String = TextDecoding.preview(of: response.body) ?? ""
        let links: [String] = try text.lowercased().contains("<asx") ? links(inASX: text) : links(inXSPF: text)
        let base: Address = Address(reference: response.url)
        let whole: [String] = links.filter { !$0.isEmpty }.map { link in
            let reference: Address = Address(reference: link)
            return reference.scheme.isEmpty ? reference.resolved(against: base) : Address.withPlainScheme(link)
        }
        return Array(whole.filter(Address.isStream).uniqued().prefix(mostEntries))
    }

    private static func links(inXSPF text: String) throws -> [String] {
        var links: [String] = []
        _ = try XMLScanner.scan(Array(text.utf8)[...], name: "the playlist") { element in
            if element.path.suffix(2) == ["track", "location"] {
                links.append(String(decoding: element.text, as: UTF8.self).trimmed)
            }
        }
        return links
    }

    /// ASX only looks like XML: tags differ in case from their ends, and `&` is seldom escaped.
    private static func links(inASX text: String) -> [String] {
        let parts: [Substring] = text.split(separator: "<!--", omittingEmptySubsequences: false)
        let uncommented: [Substring] =
            parts.prefix(1)
            + parts.dropFirst().map { part in part.firstRange(of: "-->").map { part[$0.upperBound...] } ?? "" }
        return uncommented.joined().split(separator: "<").compactMap { characters in
            let pieces: [String] = characters.split(separator: "=", maxSplits: 1).map { String($0).trimmed }
            let words: [Substring] = pieces.first?.lowercased().split(whereSeparator: \.isWhitespace) ?? []
            guard words == ["ref", "href"] || words == ["entryref", "href"], let value = pieces[safe: 1],
                let mark = value.first
            else { return nil }
            let link: Substring =
                "\"'".contains(mark)
                ? value.dropFirst().prefix { $0 != mark } : value.prefix { !$0.isWhitespace && $0 != ">" }
            return link.trimmed.replacing("&amp;", with: "&")
        }
    }
}
