/* The modules written in C that a build can leave out. MODULE(x) stands for `const idem_module idem_x_module`. */
MODULE(gc)
MODULE(time)
#if !IDEM_TINY
MODULE(math)
MODULE(dis)
MODULE(idem)
MODULE(struct)
MODULE(weakref)
#endif
#if IDEM_FULL
MODULE(_random)
MODULE(array)
MODULE(binascii)
MODULE(_hashlib)
MODULE(_os)
#elif !IDEM_TINY
MODULE(os)
#endif
#if IDEM_FULL
MODULE(_collections)
MODULE(_heapq)
MODULE(_json)
MODULE(re)
MODULE(_operator)
MODULE(_types)
#endif
