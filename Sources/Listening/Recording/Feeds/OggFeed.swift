import Services
import Support
import TextTools

/// An Ogg station, over a connection of its own. Each of its songs has new headers, which mpv does not pass on.
final class OggFeed: SoundFeed {
    /// Seconds to wait after each connection in a row that gave no sound.
    private static let pauses: [Double] = [0.3, 1, 2, 4]
    private static let mostWaitingBytes: Int = 4 << 20
    /// A connection that ends so many seconds ahead of the clock would only give the same again if it were made anew.
    private static let longLead: Double = 30

    private let address: String
    private let source: PlayableSource
    /// Titles that are no song's.
    private let ownNames: [String]
    private let inbox: Inbox = Inbox()
    private var splitter: OggSplitter = OggSplitter()
    private var connection: Errand<Void>?
    private var retry: Deadline = Deadline(in: 0)
    private var failedAttempts: Int = 0
    private var hasGap: Bool = false
    /// When the latest connection began, and how many seconds of sound it has given.
    private var received: (start: Double, seconds: Double) = (Deadline.now, 0)

    init(address: String, of source: PlayableSource, calledOnAir name: String?) {
        self.address = address
        self.source = source
        ownNames = [source.name, name].compactMap(\.?.folded)
    }

    /// Seconds by which the sound is ahead of the clock.
    private var lead: Double { received.seconds - (Deadline.now - received.start) }

    func take(from playback: PlaybackSession) throws(Failure) -> [SoundChunk] {
        // No player holds this connection back, so a server that does not keep time would fill the disk.
        guard playback.hasEnd || lead < StreamNature.longestBurst else { return [] }
        let ending: Result<Void, Failure>? = connection?.result
        let chunks: [SoundChunk] = takeArrived()
        if let ending {
            guard let pause = Self.pauses[safe: failedAttempts] else { throw refusal(ending) }
            connection = nil
            failedAttempts += 1
            retry = Deadline(in: lead > Self.longLead ? lead : pause)
        }
        let isComplete: Bool = playback.hasEnd && received.seconds > 0
        if connection == nil && retry.hasPassed && !isComplete { try connect() }
        return chunks
    }

    func close(hasPlayedOut _: Bool) -> [SoundChunk] {
        connection = nil
        return takeArrived()
    }

    private func connect() throws(Failure) {
        splitter = OggSplitter { [source, ownNames] tags in
            let song: SongName? = SongName(tagged: { key in tags[key].flatMap { source.text(ofTag: $0.bytes) } })
            return song.flatMap { ownNames.contains($0.line.folded) ? nil : $0 }
        }
        hasGap = true
        received = (Deadline.now, 0)
        let headers: [String: String] = source.referer.map { ["Referer": $0.singleLine] } ?? [:]
        connection = try Errand { [address, inbox] in
            try HTTPClient().stream(address, headers: headers) { bytes in
                inbox.add(bytes)
                while inbox.count > Self.mostWaitingBytes {
                    guard (try? Cancellation.sleep(seconds: 0.05)) != nil else { return false }
                }
                return true
            }
        }
    }

    private func takeArrived() -> [SoundChunk] {
        var chunks: [SoundChunk] = splitter.split(inbox.take())
        guard !chunks.isEmpty else { return [] }
        if hasGap { chunks[0].followsGap = true }
        hasGap = false
        failedAttempts = 0
        received.seconds += chunks.reduce(0) { $0 + $1.seconds }
        return chunks
    }

    private func refusal(_ ending: Result<Void, Failure>) -> Failure {
        let detail: String = if case .failure(let failure) = ending { " (\(failure.reason))" } else { "" }
        return Failure(
            .network, "record", because: "an Ogg station needs a second connection, which gave no sound\(detail)",
            remedy: "Try again, or record its MP3 or AAC stream if it has one.")
    }
}
