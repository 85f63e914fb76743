import Support
import TextTools

/// The name that one kind of source has for an item.
package struct Origin: Hashable, Sendable {
    /// `feed`, `file`, `calibre` and so on.
    package let source: String
    package let key: String

    package init(source: String, key: String) {
        self.source = source
        self.key = key
    }

    package static func file(_ path: Path) -> Origin { Origin(source: "file", key: path.text) }

    /// A source with no names of its own knows an entry by its list and what the entry is.
    package static func entry(_ item: Item, in list: String) -> Origin {
        let identity = item.kind == .station ? item.url ?? "" : item.originKey
        return Origin(source: "list", key: String(Digest.of("\(list)\n\(identity)").prefix(24)))
    }

    /// What to know a removed entry by when its list has moved. A song has its `traces`.
    package static func entryOfAnyList(_ item: Item) -> Origin? { item.kind == .song ? nil : entry(item, in: "") }

    /// Entries of one list that look alike are numbered, from 1.
    package func numbered(_ number: Int) -> Origin {
        number == 1 ? self : Origin(source: source, key: "\(key) #\(number)")
    }

    /// What to know a removed item by when its source has moved: its files' content, or a song's name and words.
    package static func traces(of item: Item) -> [Origin] {
        let files: [Origin] = item.files.compactMap(\.hash).map(content)
        guard item.kind == .song else { return files }
        // The same song on another album is another track.
        if let fingerprint = item.song?.audio?.fingerprint { return [sound(fingerprint)] }
        return files + [
            item.contentKey.map { Origin(source: "song", key: "\(item.originKey) \($0)") } ?? wordless(item)
        ]
    }

    /// A song may have got its words after it came in, so it is also remembered as a list without words would give it.
    package static func traces(leftBy item: Item) -> [Origin] {
        var words: Item = item
        words.song?.audio = nil
        let all: [Origin] = traces(of: item) + (item.song?.audio == nil ? [] : traces(of: words))
        return all + (item.kind == .song && words.contentKey != nil ? [wordless(item)] : [])
    }

    private static func wordless(_ song: Item) -> Origin {
        let album: String = song.details["album"].map { " on " + Digest.of($0.folded).prefix(20) } ?? ""
        return Origin(source: "song", key: song.originKey + album)
    }

    /// A file's content, wherever the file is.
    package static func content(hash: String) -> Origin { Origin(source: "sha256", key: hash) }
}

/// What a source last said about an item.
package struct OriginRecord: Equatable, Sendable {
    package let origin: Origin
    /// Of the whole draft, to tell at a glance that the source has not changed it.
    package let digest: String
    /// So that tags which the source drops can be told from those that the user added.
    package let tags: [String]

    package init(origin: Origin, digest: String, tags: [String]) {
        self.origin = origin
        self.digest = digest
        self.tags = tags
    }

    package init(_ origin: Origin, saying item: Item) {
        self.init(origin: origin, digest: Self.digest(of: item), tags: item.tags)
    }

    package static func digest(of item: Item) -> String {
        var digest = Digest()
        let parts: [String?] = [
            item.title, item.creators.joined(separator: "\n"), item.tags.joined(separator: "\n"), item.url,
            item.details.nonEmpty.map { JSON($0).text }, item.picture.url, item.picture.path?.text,
            item.mainFile?.hash ?? item.mainFile?.path.text, item.song?.lyrics.text,
            item.song?.lyrics.timing.text, item.station?.mirrors.joined(separator: "\n"), item.video?.description,
        ]
        for part in parts { digest.add(Array((part ?? "").utf8) + [0]) }
        return String(digest.hex.prefix(16))
    }
}

extension Origin {
    /// Sources with ids of their own, where two ids are two items even if they look the same.
    package var tellsEditionsApart: Bool { !["feed", Self.oneFeedSource, "file", "list"].contains(source) }

    /// A file that the user has taken from a book, by its hash. The record's digest is the format.
    package static let removedFileSource: String = "removed-file"
    /// The same for a file that went to, or stayed with, the other half of a book that was split.
    package static let splitFileSource: String = "split-file"

    /// Whether it keeps a format out of a book, and is no source's name for it.
    package var barsFormat: Bool { source == Self.removedFileSource || source == Self.splitFileSource }
}

extension Origin {
    /// An item of an export. It is not exported in turn, so that exports stay the same from library to library.
    package static func archive(of item: Item) -> Origin {
        Origin(source: archiveSource, key: "\(item.id) \(item.added?.seconds ?? 0) \(item.originKey)")
    }

    package static let archiveSource: String = "archive"

    /// Every feed knows a book by the same key. This names it for one feed, to hold what that feed alone said.
    package func within(feed: String) -> Origin? {
        source == "feed"
            ? Origin(source: Self.oneFeedSource, key: String(Digest.of("\(feed)\n\(key)").prefix(24))) : nil
    }

    /// Not exported either, since it depends on where the feed is.
    package static let oneFeedSource: String = "one-feed"
}
