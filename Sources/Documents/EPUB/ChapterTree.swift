import Markup
import Model
import Support
import TextTools

/// A chapter file as the tree that KOReader's engine, crengine, makes of it, with the place of each node in its blocks.
struct ChapterTree {
    private struct Node {
        let name: String
        let parent: Int
        /// Among its siblings of that name, from 1.
        let number: Int
        var children: [Int] = []
        var isBlock: Bool = false
        /// Whether it is a text or a picture that a pointer may lead to.
        var isShown: Bool = false
        var position: FlowPart.Position = FlowPart.Position(block: 0)
    }

    /// Reads along with an `HTMLReader`, and has that put an anchor at each node.
    private final class Builder: MarkupReader {
        private struct Open {
            let node: Int
            var counts: [String: Int] = [:]
            /// crengine draws a formula or a drawing in its own way, so no pointer leads into one.
            var isOpaque: Bool = false
        }

        private static let sizeLimit: CountLimit = CountLimit(1_000_000, "elements")
        private static let blocks: Set<String> = [
            "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl",
            "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head",
            "header", "hgroup", "hr", "html", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table",
            "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
        ]

        let reader: HTMLReader
        var nodes: [Node] = [Node(name: "", parent: 0, number: 1, isBlock: true)]
        private let name: String
        private var open: [Open] = [Open(node: 0)]
        /// A text comes in parts.
        private var run: [UInt8] = []

        init(name: String, surroundings: HTMLReader.Surroundings) {
            self.name = name
            reader = HTMLReader(surroundings)
        }

        func start(_ tag: String, _ attributes: Attributes) throws(Failure) {
            try Self.sizeLimit.check(nodes.count, reading: name)
            let isBlock: Bool = Self.blocks.contains(tag) || reader.isSetAsBlock(tag, attributes)
            endText(beforeBlock: isBlock)
            let isOpaque: Bool = open.last?.isOpaque == true
            let node: Int = add(tag, isShown: tag == "img")
            nodes[node].isBlock = isBlock
            // A picture's block is complete as soon as it has begun.
            if tag == "img" || tag == "image" { mark(node) }
            reader.start(tag, attributes)
            if tag != "img" && tag != "image" { mark(node) }
            open.append(Open(node: node, isOpaque: isOpaque || tag == "svg" || tag == "math"))
        }

        func end() {
            endText(beforeBlock: true)
            reader.end()
            if open.count > 1 { open.removeLast() }
        }

        func text(_ bytes: UnsafeRawBufferPointer) { run += bytes }

        /// crengine drops white space at the start of a block, and beside one.
        private func endText(beforeBlock: Bool) {
            guard !run.isEmpty, let parent = open.last.map({ nodes[$0.node] }) else { return }
            let isBlank: Bool = run.allSatisfy(\.isSpace)
            let isAfterBlock: Bool = parent.children.last.map { nodes[$0].isBlock } ?? parent.isBlock
            if !isBlank || !(isAfterBlock || beforeBlock) { mark(add(XPointer.Step.text, isShown: !isBlank)) }
            run.withUnsafeBytes { reader.text($0) }
            run = []
        }

        private func add(_ name: String, isShown: Bool) -> Int {
            let last: Int = open.count - 1
            let number: Int = open[last].counts[name, default: 0] + 1
            open[last].counts[name] = number
            nodes[open[last].node].children.append(nodes.count)
            nodes.append(
                Node(
                    name: name, parent: open[last].node, number: number,
                    isShown: isShown && !open[last].isOpaque && !reader.isSkipping))
            return nodes.count - 1
        }

        private func mark(_ node: Int) { reader.addAnchor(ChapterTree.markStart + String(node)) }
    }

    /// No id has it.
    private static let markStart: String = "\0"

    private var nodes: [Node]
    private var anchors: [String: FlowPart.Position] = [:]
    private let blocks: [PageText.Block]
    /// Two parsers may mend a file that is not well-formed in two ways.
    private let wasMended: Bool

    init(_ bytes: [UInt8], name: String, in surroundings: HTMLReader.Surroundings) throws(Failure) {
        var attempts: Int = 0
        let (builder, limit) = try LooseMarkup.read(bytes, as: .xhtml, name: name) {
            attempts += 1
            return Builder(name: name, surroundings: surroundings)
        }
        if let limit { throw limit }
        let part: FlowPart = builder.reader.finish()
        nodes = builder.nodes
        blocks = part.blocks
        wasMended = attempts > 1
        for (name, position) in part.anchors {
            if name.hasPrefix(Self.markStart), let node = Int(name.dropFirst()), nodes.indices.contains(node) {
                nodes[node].position = position
            } else if anchors[name] == nil {
                anchors[name] = position
            }
        }
    }

    /// Nil if the chapter has no such point.
    func position(of pointer: XPointer) -> FlowPart.Position? {
        if let anchor = pointer.anchor { return anchors[anchor] }
        guard var node = nodes[0].children.first.map({ nodes[$0] }) else { return nil }
        for step in pointer.steps {
            let name: String = step.name.lowercased()
            guard let child = node.children.first(where: { nodes[$0].name == name && nodes[$0].number == step.number })
            else {
                // Texts may be counted in another way, but a paragraph is still that paragraph.
                return name == XPointer.Step.text && isWithinOneBlock(node) ? node.position : nil
            }
            node = nodes[child]
        }
        if node.name == XPointer.Step.text { return advanced(node.position, by: pointer.offset) }
        guard pointer.offset > 0, let child = node.children[safe: pointer.offset] else { return node.position }
        return nodes[child].position
    }

    /// To the start of the last paragraph or line that begins where `isReached`. Empty for the chapter's start.
    func steps(toLastStartWhere isReached: (FlowPart.Position) -> Bool) -> [XPointer.Step] {
        let shown: [Int] = nodes.indices.filter { nodes[$0].isShown && nodes[$0].position.block < blocks.count }
        guard !wasMended,
            let last = shown.last(where: { isReached(FlowPart.Position(block: nodes[$0].position.block)) })
        else { return [] }
        let fellows: [Int] = shown.filter { nodes[$0].position.block == nodes[last].position.block }
        // An element is surer than a text, so that serves only after a line break or a nested block.
        var node: Int = fellows.lazy.compactMap(blockBeginning).first ?? fellows.first ?? last
        var steps: [XPointer.Step] = []
        while nodes[node].parent != 0 {
            steps.append(XPointer.Step(nodes[node].name, nodes[node].number))
            node = nodes[node].parent
        }
        return steps.last?.name == "body" ? steps.reversed() : []
    }

    private func blockBeginning(with node: Int) -> Int? {
        var outer: Int = nodes[node].parent
        while !nodes[outer].isBlock { outer = nodes[outer].parent }
        return nodes[outer].position.block == nodes[node].position.block ? outer : nil
    }

    private func isWithinOneBlock(_ node: Node) -> Bool {
        node.children.allSatisfy { nodes[$0].position.block == node.position.block }
    }

    /// Each line of preformatted text is a block.
    private func advanced(_ start: FlowPart.Position, by count: Int) -> FlowPart.Position {
        var position: FlowPart.Position = FlowPart.Position(block: start.block, offset: start.offset + count)
        while let block = blocks[safe: position.block], block.kind == .code,
            blocks[safe: position.block + 1]?.kind == .code,
            case let length = block.indent + block.text.unicodeScalars.count + 1, position.offset >= length
        {
            position = FlowPart.Position(block: position.block + 1, offset: position.offset - length)
        }
        return position
    }
}
