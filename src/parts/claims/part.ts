import { Claims } from '../../../systems/claims/index.js'
import { offer, type Part } from '../part.js'
import { ClaimMembers } from './members.js'

// #region part
/** Numbered slots that agents hold at each other. */
export function claims(): Part<'claims'> {
  return offer({
    name: 'claims',
    members: ClaimMembers,
    install: (assembly) => [(assembly.present.claims = new Claims(assembly)).feature()],
  })
}

// #endregion
