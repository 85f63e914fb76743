import Model
import Services
import Support
import TextTools

/// Asks LRCLIB, and then lyrics.ovh. A slow LRCLIB is not given up, but no longer has the field to itself.
struct OnlineLyrics {
    private typealias Outage = (service: String, failure: Failure)

    private static let headStart: Double = 3
    private static let timeLimit: Double = 12

    let settings: Settings
    /// The id of the library's song that the words are for.
    var track: Int?

    /// At least one version.
    func find(_ name: SongName, action: String) throws -> [FoundLyrics] {
        let deadline: Deadline = Deadline(in: Self.timeLimit)
        let lookup: LRCLibLookup = LRCLibLookup(service: LRCLib(settings: settings))
        let first: Errand<LRCLibLookup.Answer> = try Errand { try lookup.find(name) }
        _ = try first.result(by: Deadline(in: Self.headStart))
        if let found = try Self.versions(in: first.result, action: action) { return found }

        let service: LyricsOvh = LyricsOvh(settings: settings)
        let second: Errand<FoundLyrics?> = try Errand { try Self.ask(service, for: name) }
        while true {
            let (firstResult, secondResult) = (first.result, second.result)
            if let found = try Self.versions(in: firstResult, action: action) { return found }
            if case .success(let found?) = secondResult { return [found] }
            if deadline.hasPassed || (firstResult != nil && secondResult != nil) {
                let outages: [Outage?] = [
                    Self.outage(in: firstResult, of: "LRCLIB"), Self.outage(in: secondResult, of: "lyrics.ovh"),
                ]
                throw failure(action, outages: outages.compactMap { $0 })
            }
            try Cancellation.sleep(seconds: 0.005)
        }
    }

    private static func ask(_ service: LyricsOvh, for name: SongName) throws -> FoundLyrics? {
        for spelling in name.spellings {
            let text: String? = try service.lyrics(artist: spelling.artist, title: spelling.title)
            if let found = text.flatMap({ FoundLyrics(Lyrics(text: $0), of: spelling, from: .lyricsOvh) }) {
                return found
            }
        }
        return nil
    }

    private static func versions(in result: Result<LRCLibLookup.Answer, Failure>?, action: String) throws(Failure)
        -> [FoundLyrics]?
    {
        switch result {
        case .success(.versions(let versions)): return versions.nonEmpty
        case .success(.instrumental):
            throw Failure(
                .notFound, action, because: "it is an instrumental, says LRCLIB", remedy: "There are no words to show.")
        case .failure, nil: return nil
        }
    }

    private static func outage<Value>(in result: Result<Value, Failure>?, of service: String) -> Outage? {
        switch result {
        case .success: nil
        case .failure(let failure): (service, failure)
        case nil: (service, Failure(.network, "ask \(service)", because: "it did not answer in time", remedy: ""))
        }
    }

    private var ownWordsRemedy: String {
        track.map { "Check its title and artist, or give it words with `edit \($0) --file F`." }
            ?? "Check the spelling, or paste them in with `add song`."
    }

    private func failure(_ action: String, outages: [Outage]) -> Failure {
        if let own = outages.map(\.failure).first(where: \.isOfNetworkSetup) { return own.during(action) }
        guard !outages.isEmpty else {
            return Failure(
                .notFound, action, because: "they were not found at LRCLIB or lyrics.ovh",
                remedy: ownWordsRemedy)
        }
        let reasons: [String] = outages.map { service, failure in
            "\(service) \(failure.kind == .limit ? "sent too much" : "is down") (\(failure.reason))"
        }
        let isAnyDown: Bool = outages.contains { $0.failure.kind != .limit }
        return Failure(
            .network, action, because: reasons.joined(separator: ", and "),
            remedy: isAnyDown ? "The song may well have lyrics. Try again later." : ownWordsRemedy)
    }
}
