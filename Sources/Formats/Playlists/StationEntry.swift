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

    /// `Undefined` is what list generators write for no group.
    static func tags(in groups: String) -> [String] {
        groups.lowercased().fields(separatedBy: ";").filter { $0 != "undefined" }
    }

    static func refusal(of address: String) -> String {
        "\(Address.withoutPassword(address).quoted) is not a network stream. "
            + "Give an http, https, mms, rtsp or rtmp address."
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
        let title = entry.name.nonEmpty ?? Address(url)?.host ?? ""
        var draft = Draft(Item(title: title, content: .station(station), tags: entry.tags), line: entry.line)
        draft.item.picture.url = entry.icon.flatMap { Address.isWeb($0) ? $0 : nil }
        draft.isGuessed = entry.name.isEmpty
        try add(draft)
    }
}
