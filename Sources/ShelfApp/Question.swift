import Listening
import Model
import Support

/// What a use case throws when only the user can say how to go on. It has changed nothing that it would change twice.
///
/// A front end puts the question, gives the answer to the `Operation`, and calls the use case again.
package enum Question: Error {
    /// One item is needed, and several match.
    case whichItem(Ambiguity)
    /// Several items match, and all would be changed.
    case whetherAll(Ambiguity)
    case whichLyrics(LyricsChoice)
    case whichRecord(RecordChoice)
    /// The change that `undo` would take back was made by another process during this session.
    case whetherToUndo(UndoStep)
    case password(of: Item, Failure, isRetry: Bool)
}

package struct LyricsChoice: Sendable {
    let song: SongName
    /// The likeliest first. There are at least two.
    package let versions: [FoundLyrics]
}

struct Answers {
    /// By what was typed.
    var items: [String: [Int]] = [:]
    /// By the song's name. It also holds what was found without a question, so that no service is asked twice.
    var lyrics: [String: FoundLyrics] = [:]
    var record: PendingLookup?
    var password: String?
    var typedPasswordCount: Int = 0
    var stepToUndo: Int?

    /// A slip may be made twice. At the prompt, a password that is typed again would be shown, and kept in the history.
    var mayAskForPassword: Bool { password == nil || (1...2).contains(typedPasswordCount) }
}

extension Operation {
    package func answer(_ ambiguity: Ambiguity, with ids: [Int]) { answers.items[ambiguity.selection.text] = ids }

    package func answer(_ choice: LyricsChoice, with found: FoundLyrics) { answers.lyrics[choice.song.line] = found }

    package func agreeToUndo(_ step: UndoStep) { answers.stepToUndo = step.id }

    /// It can be given before it is asked for.
    package func answer(password: String?) { answers.password = password }

    package func answer(typedPassword: String) {
        answers.password = typedPassword
        answers.typedPasswordCount += 1
    }
}
