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
        } else if text.contains("://") {
            self = .other(try PlayableSource(address: text))
        } else if try Self.looksLikeFile(text)
            && (Path(text).exists || library.ids(titled: Query(picker.selection.operands), kinds: [.station]).isEmpty)
        {
            // A station may be called "AC/DC Radio".
            self = .other(try PlayableSource(file: Path(text)))
        } else {
            let item = try picker.item()
            self = .station(item, origins: try library.origins(of: item.id).map(\.origin))
        }
    }
}
