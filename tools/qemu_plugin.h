/* What the plugins need of QEMU, whose packages ship no plugin header. These calls are the same in version 1
 * of the interface and in version 2, which QEMU 9 and later demand. */
#ifndef TOOLS_QEMU_PLUGIN_H
#define TOOLS_QEMU_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif

typedef struct qemu_block qemu_block;
typedef struct qemu_instruction qemu_instruction;

enum { QEMU_LOADS_AND_STORES = 3 };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*translate)(uint64_t id, qemu_block *block));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*finish)(uint64_t id, void *data), void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(qemu_instruction *instruction,
                                            void (*execute)(unsigned cpu, void *data), int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(qemu_instruction *instruction,
                                      void (*access)(unsigned cpu, uint32_t kind, uint64_t address,
                                                     void *data),
                                      int flags, int accesses, void *data);
bool qemu_plugin_mem_is_store(uint32_t kind);
size_t qemu_plugin_tb_n_insns(const qemu_block *block);
qemu_instruction *qemu_plugin_tb_get_insn(const qemu_block *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const qemu_instruction *instruction);
const void *qemu_plugin_insn_haddr(const qemu_instruction *instruction);
const char *qemu_plugin_insn_symbol(const qemu_instruction *instruction);

#endif
