import LibraryStore
import Listening
import Model
import Support
import TextTools

/// What `ITEM|FILE|URL` names.
enum Playable {
    case station(Item, origins: [Origin])
    case other(PlayableSource)

    static func looksLikeFile(_ text: String) -> Bool {
        text.contains("/") || PlayableSource.audioExtensions.contains(Path(text).fileExtension)
    }

    /// Not so a name with a slash in it, such as AC/DC.
    static func isSurelyFileOrAddress(_ text: String) -> Bool {
        text.contains("://") || ["/", "./", "../", "~/"].contains(where: text.hasPrefix)
            || PlayableSource.audioExtensions.contains(Path(text).fileExtension)
    }

    /// A file of the library's plays as its song.
    static func source(ofFile path: Path, in library: Library) throws -> PlayableSource {
        let file: PlayableSource = try PlayableSource(file: path)
        return try library.song(withAudio: path).flatMap(PlayableSource.init(song:)) ?? file
    }

    var source: PlayableSource {
        switch self {
        case .station(let item, _): PlayableSource(station: item)
        case .other(let source): source
        }
    }

    init(_ picker: ItemPicker) throws {
        let text = picker.selection.text
        let library = picker.library
        let row = try picker.row()
        if case .track(let preview) = row {
            guard !preview.addresses.isEmpty else {
                throw Failure(
                    .notFound, "play \(preview.name.quoted)", because: "the store has no preview of it",
                    remedy: "Try another row.")
            }
            self = .other(preview)
        } else if case .result(let draft) = row, draft.item.kind == .station {
            self = .station(try library.saved(draft) ?? draft.item, origins: draft.origin.map { [$0] } ?? [])
        } else if let (what, remedy) = row.flatMap({ Self.otherUse(of: $0, named: text) }) {
            throw Failure(.invalid, "\(picker.selection.verb) \(text)", because: "that row is \(what)", remedy: remedy)
        } else if try !Path(text).exists && library.namesField(picker.selection.operands) {
            self = try Self.station(picker)
        } else if text.contains("://") {
            self = .other(try PlayableSource(address: text))
        } else if try Self.looksLikeFile(text)
            && (Path(text).exists || library.ids(titled: Query(picker.selection.operands), kinds: [.station]).isEmpty)
        {
            // A station may be called "AC/DC Radio".
            self = .other(try Self.source(ofFile: Path(text), in: library))
        } else {
            self = try Self.station(picker)
        }
    }

    private static func station(_ picker: ItemPicker) throws -> Playable {
        let item = try picker.item()
        return .station(item, origins: try picker.library.origins(of: item.id).map(\.origin))
    }

    /// What a row is, and what to do with it, if it is no item and has no sound.
    private static func otherUse(of row: ResultRow, named name: String) -> (what: String, remedy: String)? {
        switch row {
        case .queued:
            (
                "a track in the DJ's queue, which plays in its turn",
                "`dj next` and `dj back` move through the queue, and `dj remove \(name)` takes it out."
            )
        case .room: ("a room", "`join \(name)` listens to it.")
        case .radioTag: ("a tag in the station directory", "`radio tag \(name)` lists its stations.")
        case .heard: ("the name of a song that was heard", "`lyrics \(name)` finds its words, and `tracks` a preview.")
        case .lyrics: ("a song's lyrics", "`lyrics \(name)` shows them.")
        default: nil
        }
    }
}
