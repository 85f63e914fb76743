import CLinux

package enum Heap {
    /// To be called once, at the start. A short command would else spend up to a quarter of its time on first touching
    /// its memory.
    package static func prepare() {
        shelf_populate_globals()
        shelf_prefer_huge_pages()
    }
}
