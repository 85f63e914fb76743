import Markup
import Playback
import Support
import TextTools

/// Knows which song is on, from what its source says, from a file's tags, or from a station's titles.
struct SongWatch {
    var song: SongName?
    /// What a station calls itself.
    private(set) var streamName: String?
    private var liveTags: LiveTags?
    /// mpv reads ahead, so it may come to the next song before the first sounds.
    private var hasNewLink: Bool = false

    var isLooking: Bool { liveTags?.isLooking == true }

    mutating func begin(with source: PlayableSource) {
        song = source.song
        streamName = nil
    }

    /// Sound may begin again within one stream, whose tags so far must then be remembered.
    mutating func followStream(in player: Player) {
        if liveTags?.address != player.get("path").string { liveTags = LiveTags(playingIn: player) }
    }

    mutating func leaveStream() { liveTags = nil }

    mutating func noteNewLink() { hasNewLink = true }

    /// Never waits. Returns whether the server has named another song, which `read` then takes.
    mutating func poll() -> Bool {
        if hasNewLink { liveTags?.noteNewLink() }
        hasNewLink = false
        return liveTags?.poll() == true
    }

    /// Returns the song that a live stream has just begun, if it has.
    mutating func read(_ source: PlayableSource, in player: Player, isLive: Bool) -> SongName? {
        guard source.kind != .preview else { return nil }
        guard source.songID == nil else {
            // The library's names win over the file's, since the user may have corrected them.
            if let duration = player.get("duration").double { song?.duration = duration }
            return nil
        }
        liveTags?.take(metadata: player.get("metadata"))
        let tag: (String) -> String? = tags(of: source, in: player)
        let tagged: SongName? = SongName(tagged: tag)
        guard isLive else {
            song = tagged.flatMap { $0.artist.isEmpty && song?.artist.isEmpty == false ? nil : $0 } ?? song
            song?.duration = player.get("duration").double
            return nil
        }
        streamName = tag("icy-name")
        let announced: String? = tag("icy-title")
        let ownNames: [String] = [source.name, streamName].compactMap(\.?.folded)
        let isOwnName: Bool = (announced ?? tagged?.line).map { ownNames.contains($0.folded) } == true
        let current: SongName? = isOwnName ? nil : announced.flatMap(SongName.init(announced:)) ?? tagged
        guard current != song else { return nil }
        song = current
        return current
    }

    private func tags(of source: PlayableSource, in player: Player) -> (String) -> String? {
        let own: [String: String]? = liveTags?.current
        return { key in
            let isOwn: Bool = own != nil && EmbeddedTags.keys.contains(key)
            let raw: String? = isOwn ? own?[key] : player.get("metadata/by-key/\(key)").string
            return raw.flatMap { source.text(ofTag: $0.losslessBytes) }
        }
    }
}

extension PlayableSource {
    /// Nil if it says nothing.
    func text(ofTag bytes: [UInt8]) -> String? {
        AnnouncedText.decode(bytes, encoding: encoding).decodingHTMLEntities.singleLine.nonEmpty
    }
}

extension SongName {
    /// Without a tag for the artist, the title may be `Artist - Title`.
    init?(tagged tag: (String) -> String?) {
        guard let title = tag("title") else { return nil }
        guard let artist = tag("artist") else {
            self.init(parsing: title)
            return
        }
        self.init(artist: artist, title: title, album: tag("album"))
    }
}
