import Markup
import Model
import Support
import TextTools

/// What a list of any format says about one station.
struct StationEntry {
    var line: Int
    var name: String = ""
    /// Alternatives, of which the first stream is the station's address.
    var addresses: [String] = []
    var tags: [String] = []
    var icon: String?
    /// Of the titles that it announces.
    var encoding: String?
    var referer: String?
    var details: [String: String] = [:]
    /// What else the list says, each completing "left out …".
    var unused: [String] = []

    /// Lists that were made from web pages keep their entities, and players write `Artist - Name` with no artist.
    var tidyName: String {
        var text: Bytes = Array(name.utf8)[...].trimmed
        for dash in ["-", "–", "—"] {
            if text.elementsEqual(dash.utf8) { return "" }
            if text.starts(with: "\(dash) ".utf8) && !text.reversed().starts(with: dash.utf8.reversed()) {
                text = text.dropFirst(dash.utf8.count).trimmed
            } else if !text.starts(with: dash.utf8) && text.reversed().starts(with: " \(dash)".utf8.reversed()) {
                text = text.dropLast(dash.utf8.count).trimmed
            }
        }
        return text.string.decodingHTMLEntities
    }

    /// `Undefined` is what list generators write for no group.
    static func tags(in groups: String) -> [String] {
        groups.decodingHTMLEntities.lowercased().fields(separatedBy: ";").filter { $0 != "undefined" }
    }

    static func refusal(of address: String) -> String {
        "\(Address.withoutPassword(address).quoted) is not a network stream. "
            + "Give an http, https, mms, rtsp or rtmp address."
    }

    /// Such as `http-referrer=https://radio.example/`.
    mutating func take(vlcOption option: Bytes) {
        let key: Bytes = option.prefix { !$0.equals("=") }
        guard key.begins(with: "http-refer") else { return unused.append("VLC's option \(key.string.quoted)") }
        referer = option[key.endIndex...].dropFirst().trimmed.string
    }
}

extension Collector {
    mutating func add(_ entry: StationEntry) throws(Failure) {
        if entry.addresses.isEmpty { try report("This station has no address. Give it one.", at: entry.line) }
        var streams: [String] = []
        for address in entry.addresses {
            if Address.isStream(address) {
                streams.append(address)
            } else {
                try report(StationEntry.refusal(of: address), at: entry.line)
            }
        }
        guard let url = streams.first else { return }
        let station = Station(url: url, mirrors: Array(streams.uniqued().dropFirst()))
        let name: String = entry.tidyName
        let title = name.nonEmpty ?? Address(url)?.host ?? ""
        var draft = Draft(Item(title: title, content: .station(station), tags: entry.tags), line: entry.line)
        draft.item.details = entry.details
        draft.item.picture.url = kept(
            entry.icon, if: Address.isWeb, else: "an icon that is not a web address", of: entry)
        draft.item.details["referer"] = kept(
            entry.referer, if: Address.isWeb, else: "a Referer that is not a web address", of: entry)
        draft.item.details["encoding"] = kept(
            entry.encoding, if: TextDecoding.knows(encoding:), else: "an encoding that Shelf does not know", of: entry)
        draft.isGuessed = name.isEmpty
        for part in entry.unused { omissions.add(part, at: entry.line) }
        try add(draft)
    }

    private mutating func kept(
        _ value: String?, if isGood: (String) -> Bool, else fault: String, of entry: StationEntry
    )
        -> String?
    {
        guard let value = value?.nonEmpty else { return nil }
        if isGood(value) { return value }
        omissions.add(fault, at: entry.line)
        return nil
    }
}
