import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let save: Command = Command(
        name: "save", operands: "[@N…]", takes: .text, summary: "Keep a result in the library.",
        details: "For a track or a heard song, that is its lyrics. On its own it means the lyrics just shown.",
        examples: ["save", "save @1 @3"], json: itemsJSON
    ) { arguments, context in
        let saved = try context.answering { try $0.saving.save(rows: arguments.words) }
        return Reply(saved.json) { console in
            for entry in saved {
                let item = entry.item
                let outcome: String =
                    entry.hasGainedLyrics ? "Saved as the lyrics of" : entry.isNew ? "Saved as" : "Already kept as"
                try console.say("\(outcome) \(item.kind.rawValue) \(item.id): \(item.headline)")
            }
        }
    }
}
