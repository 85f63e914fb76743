import Model
import Support

@testable import Documents

/// The first line is an XPointer, and the rest is the chapter that it leads into.
func fuzzXPointer(_ bytes: [UInt8]) {
    let line: ArraySlice<UInt8> = bytes.prefix { $0 != 0x0A }
    let pointer: XPointer? = XPointer(String(decoding: line, as: UTF8.self))
    if let pointer, pointer.text.utf8.count <= XPointer.longest {
        precondition(XPointer(pointer.text)?.item == pointer.item, "A pointer is not read as it was written.")
    }
    guard
        let tree = try? ChapterTree(
            Array(bytes[line.endIndex...].dropFirst()), name: "chapter", in: HTMLReader.Surroundings())
    else { return }
    let block: Int = pointer.flatMap(tree.position)?.block ?? bytes.count % 8
    let own: XPointer = XPointer(item: 0, steps: tree.steps { $0.block <= block })
    guard !own.steps.isEmpty else { return }
    precondition(tree.position(of: own)?.block ?? .max <= block, "A pointer does not lead back.")
}
