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

    var programme: PlayableSource {
        switch self {
        case .station(let item, _): PlayableSource(station: item)
        case .other(let programme): programme
        }
    }

    init(_ selection: Selection) throws {
        let text = selection.operands.map(\.text).joined(separator: " ")
        let library = try selection.context.library
        let row = try selection.row()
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
            && (Path(text).exists || library.ids(titled: Query(selection.operands), kinds: [.station]).isEmpty)
        {
            // A station may be called "AC/DC Radio".
            self = .other(try PlayableSource(file: Path(text)))
        } else {
            let item = try selection.item()
            self = .station(item, origins: try library.origins(of: item.id).map(\.origin))
        }
    }
}
